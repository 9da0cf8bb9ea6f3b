import type { GateSettings } from '#config';
import type { Decision } from '#protocol';
import type { Voice } from '#text';
import type { Caller } from '../access/caller.js';
import type { Quote } from './envelope.js';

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
export interface Turn extends Admitted {
  readonly voice: Voice;
  /** Fires when the turn has to end, or the client has left. Later results go to the outbox. */
  readonly signal: AbortSignal;
  readonly left: AbortSignal;
  /** Sends a paragraph now, ahead of the reply. */
  readonly write: (text: string) => void;
  /** Adds to that paragraph. */
  readonly append: (text: string) => void;
}
