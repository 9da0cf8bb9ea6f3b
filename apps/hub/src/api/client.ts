import type { Socket } from 'socket.io';
import type { SocketEvents } from '#protocol';
import type { Caller } from '../access/caller.js';
import type { Principal } from '../access/tokens.service.js';
import { callerFor } from './auth.guard.js';
import type { TranscriptFeed } from './transcript-feed.js';

interface Subscriptions {
  principal: Principal;
  wantsFleet?: boolean;
  feed?: TranscriptFeed;
  stopNotices?: () => void;
  stopFrames?: () => void;
}

type Events = SocketEvents['/clients'];

/** A console or a CLI on the `/clients` socket. */
export type Client = Socket<Events['toHub'], Events['fromHub'], object, Subscriptions>;

export function callerOf(client: Client): Caller {
  return callerFor(client.data.principal, 'socket');
}
