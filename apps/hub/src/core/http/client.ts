import type { Socket } from 'socket.io';
import type { SocketEvents } from '#protocol';
import type { Caller } from '../access/caller.js';
import type { Principal } from '../access/tokens.service.js';
import { callerFor } from './auth.guard.js';

/** The transcript that a client follows. */
export interface Feed {
  readonly session: string;
  /** Sends what the client lacks, if `revision` shows that there is any. */
  catchUp(revision: string | undefined): void;
  /** Asks even if nothing is known to be new. It never rejects. */
  fetch(): Promise<void>;
}

interface Subscriptions {
  principal: Principal;
  wantsFleet?: boolean;
  feed?: Feed;
  stopNotices?: () => void;
  stopFrames?: () => void;
}

type Events = SocketEvents['/clients'];

/** A console or a CLI on the `/clients` socket. */
export type Client = Socket<Events['toHub'], Events['fromHub'], object, Subscriptions>;

export function callerOf(client: Client): Caller {
  return callerFor(client.data.principal, 'socket');
}
