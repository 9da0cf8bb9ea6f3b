import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import { isShownWhole } from '#wording';
import type { Caller } from '../access/caller.js';
import { has, REQUEST_CHARS, type Reply } from './reply.js';
import { placesOf } from './rows.service.js';

/** Nobody reads a request this fast, so a repeat of their last message was sent twice by mistake. */
const READING_MS = 2000;

/** A chat has been shown this since the person's last message. */
interface Shown {
  readonly words?: string;
  /** Each code has when its request was first shown whole, if it was. */
  readonly requests: Map<string, number | undefined>;
  hasRival?: boolean;
}

/** This alone decides which request an approval without a code means. A restart forgets that. */
@Injectable()
export class ShownRequests {
  private readonly shown = new QuickLRU<string, Shown>({ maxSize: 1000 });

  note(caller: Caller, reply: Reply): void {
    const shown = this.shown.get(keyOf(caller));
    // After a restart, the person may have been shown others before these.
    if (!shown) return;
    for (const item of reply) {
      shown.hasRival ||= has(item, 'offer') || has(item, 'proposal');
      if (!has(item, 'request') || shown.requests.get(item.request.code)) continue;
      const isWhole = isShownWhole(item.request, item.isWhole ? Infinity : REQUEST_CHARS);
      shown.requests.set(item.request.code, isWhole ? Date.now() : undefined);
    }
  }

  /** What was written to the chat may not have reached it. */
  doubt(caller: Caller): void {
    const shown = this.shown.get(keyOf(caller));
    if (shown) shown.hasRival = true;
  }

  /** Every message passes here. It gives the only request shown since the one before. */
  noteMessage(caller: Caller, words: string): string | undefined {
    const before = this.shown.get(keyOf(caller));
    this.shown.set(keyOf(caller), { words, requests: new Map() });
    if (before?.requests.size !== 1 || before.hasRival) return undefined;
    const [code, shownAt] = [...before.requests][0]!;
    const isRepeat = before.words === words && Date.now() - (shownAt ?? 0) < READING_MS;
    return shownAt && !isRepeat ? code : undefined;
  }
}

function keyOf(caller: Caller): string {
  return placesOf(caller).join();
}
