import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { splitSessionId } from '#protocol';
import { masked } from '#secrets';
import { LABEL_ENDING } from '#wording';
import { reaches, type Caller, type Person } from '../access/caller.js';
import { log } from '../log.js';
import { MessageDigests } from './message-digests.repository.js';
import type { Quote } from './quote.js';
import { withoutLayout } from './sent-messages.service.js';

/** This stands for a session that a message names, where nothing says which one that is. */
export const UNKNOWN_SESSION = '';

/** This much of a line is enough to suspect that it is the hub's. */
const OPENING_CHARS = 10;
const OPENING_READ_CHARS = 200;
/** An IM may cut a quote anywhere, so a message is noted by its first characters up to each of these. */
const START_CHARS = [256, 192, 128, 96, 64, 48, 32, 24, 16, 12];
/** This much is read for those, which leaves room for layout and for the whole of a secret. */
const READ_CHARS = 4000;
/** No IM splits a message of this size. */
const UNSPLIT_BYTES = 1500;
/** The later part of a long message may hold only a worker's words, and an old one only a handle. */
const OF_SOME_SESSION = /^>|\b[a-z0-9][\w.-]{0,39}:[0-9a-f]{8}\b/;
const CUT_MARK = /[.…\ufffd]+$/;

/**
 * This knows which session a quoted message is about. The hub notes that as it sends the message, and
 * the quote only finds the note, so neither a name in it nor a worker's words can choose a session.
 */
@Injectable()
export class QuotedSessions {
  constructor(private readonly digests: MessageDigests) {}

  /**
   * An IM may split a long message at any line, so that is noted from each of them. A worker that copies
   * another session's notice thereby makes a quote of it unclear, and never misleading.
   */
  note(text: string, about: Iterable<string>): void {
    const lines = linesIn(text);
    const labelled = lines.filter(({ line }) => namesASession(line));
    if (labelled.length === 0) return;
    const parts = Buffer.byteLength(text) > UNSPLIT_BYTES ? Infinity : 1;
    // A quote that an IM put on one line is read from the message's start, wherever its label was.
    const starts = new Set([0, ...labelled.slice(0, parts).map(({ at }) => at)]);
    const digests = [
      ...lines.slice(0, parts).map(({ at }) => openingOf(text, at)),
      ...[...starts].flatMap((at) => {
        const plain = plainFrom(text, at);
        return [wholeOf(plain), ...startsOf(plain)];
      }),
    ];
    const sessions = [...new Set(about)].slice(0, 2);
    log.guard('Noting what a message is about', () =>
      this.digests.add(digests, sessions.length > 0 ? sessions : [UNKNOWN_SESSION]),
    );
  }

  of(person: Person, quote: Quote | undefined): Caller['quoted'] {
    if (!quote) return undefined;
    if (!quote.chain) return this.ofMessage(person, quote.text, quote.isDelimited);
    const { last } = quote.chain;
    const found = last === undefined ? undefined : this.ofMessage(person, last, quote.isDelimited);
    return found ?? (namesASession(quote.text) ? {} : undefined);
  }

  private ofMessage(person: Person, text: string, isDelimited: boolean): Caller['quoted'] {
    const isVisible = (id: string): boolean => reaches(person, splitSessionId(id).host);
    const at = linesIn(text).find(({ line }) => namesASession(line))?.at;
    // It may have been cut off before the end of its first label, or be a later part.
    if (at === undefined) {
      const found = this.digests.sessionsOf(openingOf(text, 0));
      return found.some(isVisible) || OF_SOME_SESSION.test(text) ? {} : undefined;
    }
    // The label is among a worker's words.
    if (text[at] === '>') return {};

    const plain = plainFrom(text, at);
    const starts = startsOf(plain.replace(CUT_MARK, ''));
    // Where a quote has no certain end, more may follow the message.
    for (const digest of [wholeOf(plain), ...starts.slice(0, isDelimited ? 1 : undefined)]) {
      const [session, other] = this.digests.sessionsOf(digest);
      if (session !== undefined)
        return session && other === undefined && isVisible(session) ? { session } : {};
    }
    return {};
  }
}

export function namesASession(text: string): boolean {
  return LABEL_ENDING.test(text);
}

function linesIn(text: string): { line: string; at: number }[] {
  return [...text.matchAll(/^.+$/gm)].map(({ 0: line, index: at }) => ({ line, at }));
}

/** Secrets are masked even here, since a short one could be found from its digest by trying. */
function plainFrom(text: string, at: number, chars = READ_CHARS): string {
  return withoutLayout(masked(text.slice(at, at + chars)));
}

function openingOf(text: string, at: number): string {
  return digestOf(`opening ${plainFrom(text, at, OPENING_READ_CHARS).slice(0, OPENING_CHARS)}`);
}

/** The longest start comes first. */
function startsOf(plain: string): string[] {
  return START_CHARS.filter((chars) => chars <= plain.length).map((chars) =>
    digestOf(`start ${plain.slice(0, chars)}`),
  );
}

function wholeOf(plain: string): string {
  return digestOf(`whole ${plain}`);
}

function digestOf(text: string): string {
  return createHash('sha256').update(text).digest('base64').slice(0, 16);
}
