import { once } from 'node:events';
import type { Voice } from '#phrases';
import type { Admitted } from '../gate/gate.service.js';
import type { ReplyWriter } from './reply-writer.js';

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
