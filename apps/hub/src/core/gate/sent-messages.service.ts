import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import type { Recognise } from './quote.js';

/** No IM takes a longer message in one piece. */
const LONGEST_CHARS = 8000;
const LINK = /\[([^\]\n]{1,200})\]\([^)\n]{1,2000}\)/g;
/** An IM drops or redraws these when it shows Markdown, and so leaves them out of a quote. */
const LAYOUT = /[\s`*_~>#|•—\u200b-]/g;

/** This recognises the hub's recent IM messages in a quote, and so can tell where the quote ends. */
@Injectable()
export class SentMessages {
  private readonly digests = new QuickLRU<string, true>({ maxSize: 10_000 });

  add(text: string): void {
    const kept = text.length <= LONGEST_CHARS && withoutLayout(text);
    if (kept) this.digests.set(createHash('sha256').update(kept).digest('base64'), true);
  }

  readonly recognise: Recognise = (text, lengths) => {
    const hash = createHash('sha256');
    let read = 0;
    let longest: number | undefined;
    for (const length of lengths.filter((each) => each <= LONGEST_CHARS)) {
      hash.update(withoutLayout(text.slice(read, length)));
      read = length;
      if (this.digests.has(hash.copy().digest('base64'))) longest = length;
    }
    return longest;
  };
}

export function withoutLayout(text: string): string {
  return text.replace(LINK, '$1').replace(LAYOUT, '');
}
