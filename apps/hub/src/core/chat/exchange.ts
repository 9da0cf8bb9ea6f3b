import { once } from 'node:events';
import type { GateSettings } from '#config';
import type { Voice } from '#phrases';
import type { Decision } from '#protocol';
import type { Caller } from '../access/caller.js';
import type { Quote } from './quote.js';
import type { ReplyWriter } from './reply-writer.js';

/** A message that the gate let in. */
export interface Admitted {
  readonly caller: Caller;
  readonly gate: GateSettings;
  /** The person's own words, less any prefix. */
  readonly words: string;
  readonly decision?: Decision;
  readonly quote?: Quote;
  readonly hasAttachment: boolean;
}

/** One message being answered. */
export interface Exchange extends Admitted {
  readonly voice: Voice;
  /** Fires when the exchange has to end, or the client has left. Later results go to the outbox. */
  readonly signal: AbortSignal;
  readonly left: AbortSignal;
  /** For what is sent ahead of the reply. */
  readonly out: ReplyWriter;
}

/** The result, or nothing if the exchange has to end first. The work itself goes on. */
export function untilOver<Result>(
  { signal }: Exchange,
  work: Promise<Result>,
): Promise<Result | undefined> {
  const over = signal.aborted ? Promise.resolve() : once(signal, 'abort');
  return Promise.race([work, over.then(() => undefined)]);
}
