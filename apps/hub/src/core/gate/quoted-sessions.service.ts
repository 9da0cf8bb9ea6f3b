import { Injectable } from '@nestjs/common';
import { splitSessionId } from '#protocol';
import { masked } from '#secrets';
import { LABEL_ENDING } from '#wording';
import { reaches, type Caller, type Person } from '../access/caller.js';
import { log } from '../log.js';
import { QuotableLines } from './quotable-lines.repository.js';
import type { Quote } from './quote.js';
import { withoutLayout } from './sent-messages.service.js';

/** This stands for a session that a message names, where nothing says which one that is. */
export const UNKNOWN_SESSION = '';

const KEPT_CHARS = 300;
/** This much is read for those, which leaves room for layout and for the whole of a secret. */
const READ_CHARS = 4000;
/** The later part of a long message may hold only a worker's words, and an old one only a handle. */
const OF_SOME_SESSION = /^>|\b[a-z0-9][\w.-]{0,39}:[0-9a-f]{8}\b/;
const CUT_MARK = /[.…\ufffd]+$/;

/**
 * This knows which session a quoted message is about. The hub notes that as it sends the message, and
 * the quote only finds the note, so neither a name in it nor a worker's words can choose a session.
 */
@Injectable()
export class QuotedSessions {
  constructor(private readonly lines: QuotableLines) {}

  /**
   * An IM may split a message at any line, so it is noted from each line with a label. A worker that
   * copies another session's notice thereby makes a quote of it unclear, and never misleading.
   */
  note(text: string, about: Iterable<string>): void {
    const labelled = labelledLinesIn(text);
    if (labelled.length === 0) return;
    const starts = [...new Set([0, ...labelled])].map((at) => startAt(text, at));
    const sessions = [...new Set(about)].slice(0, 2);
    log.guard('Noting what a message is about', () =>
      this.lines.add(starts, sessions.length > 0 ? sessions : [UNKNOWN_SESSION]),
    );
  }

  of(person: Person, quote: Quote | undefined): Caller['quoted'] {
    const text = quote?.text ?? '';
    const [at] = labelledLinesIn(text);
    const start = startAt(text, at ?? 0);
    if (!start) return undefined;
    const isVisible = (id: string): boolean => reaches(person, splitSessionId(id).host);
    const found = this.lines.sessionsBeginning(start);
    // It may have been cut off before the end of its first label.
    if (at === undefined)
      return found.some(isVisible) || OF_SOME_SESSION.test(text) ? {} : undefined;
    // The label is among a worker's words.
    if (text[at] === '>') return {};

    // Where a quote has no certain end, more may follow the message.
    const shorter = found.length === 0 && this.lines.startOf(start);
    const [session, other] = shorter ? this.lines.sessionsBeginning(shorter) : found;
    return session && other === undefined && isVisible(session) ? { session } : {};
  }
}

export function namesASession(text: string): boolean {
  return LABEL_ENDING.test(text);
}

/** It gives the offset at which each of them begins. */
function labelledLinesIn(text: string): number[] {
  return [...text.matchAll(/^.+$/gm)].flatMap(({ 0: line, index }) =>
    namesASession(line) ? index : [],
  );
}

function startAt(text: string, at: number): string {
  const plain = withoutLayout(masked(text.slice(at, at + READ_CHARS)));
  return plain.slice(0, KEPT_CHARS).toWellFormed().replace(CUT_MARK, '');
}
