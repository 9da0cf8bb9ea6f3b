import type { MessagePage, MessageSlice, PageQuery } from './message.js';
import type { Proposal } from './proposal.js';
import type { Session } from './session.js';
import type { Status } from './vocabulary.js';

export interface SessionFilter {
  /** Adds headless runs, and ended sessions of any age. */
  all?: boolean;
  mine?: boolean;
  owner?: string;
  host?: string;
  agent?: string;
  status?: Status;
  project?: string;
}

export interface Listing {
  sessions: Session[];
  /** The row number of the first session. */
  firstRow: number;
  /** How many more match. */
  remaining: number;
  current?: string;
}

/** Any way of naming a session. Without one, the conversation's current session is meant. */
interface Targeted {
  session?: string;
}

/**
 * Everything that a person can ask for, on any surface, with what it gives back. None of these
 * changes a worker: a write only gives a proposal.
 */
export interface Intents {
  list: {
    input: { filter: SessionFilter; limit?: number; continued?: boolean };
    result: Listing;
  };
  use: { input: { session: string }; result: Session };
  status: { input: Targeted; result: Session };
  read: { input: Targeted & PageQuery; result: { session: Session; page: MessagePage } };
  /** A stretch of one message; the latest reply unless an id is given. */
  excerpt: {
    input: Targeted & { message?: string; from?: number; chars?: number };
    result: { session: Session; message?: string; slice?: MessageSlice };
  };
  pending: { input: object; result: Proposal[] };
  send: { input: { sessions: string[]; text: string }; result: Proposal };
}

export type IntentKind = keyof Intents;
export type Intent<Kind extends IntentKind = IntentKind> = {
  [K in Kind]: { kind: K } & Intents[K]['input'];
}[Kind];
export type IntentResult<Kind extends IntentKind> = Intents[Kind]['result'];

/** Only exact parsing or a button produces one of these, never a model. */
export type Decision = { kind: 'confirm' | 'cancel'; code?: string };
