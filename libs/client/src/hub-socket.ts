import { io, type Socket } from 'socket.io-client';
import { Refusal } from '#phrases';
import {
  LIMITS,
  PROTOCOL_VERSION,
  type Namespace,
  type Phrase,
  type SocketEvents,
} from '#protocol';
import type { Credentials } from './credentials.js';
import { hubUrl } from './hub-url.js';
import { pinnedAgent } from './pinned-agent.js';

const RETRY_MS = 5000;

export type HubSocket<Name extends Namespace> = Socket<
  SocketEvents[Name]['fromHub'],
  SocketEvents[Name]['toHub']
>;

/** The socket keeps reconnecting until it is closed, or until the hub refuses its token. */
export function openSocket<Name extends Namespace>(
  { url, token }: Credentials,
  namespace: Name,
  onRefused: (refusal: Refusal) => void,
  introduction: object = {},
): HubSocket<Name> {
  const base = hubUrl({ url, token });
  const socket = io(`${base.origin}${namespace}`, {
    path: `${base.pathname}socket.io`,
    transports: ['websocket'],
    transportOptions: {
      websocket: { maxPayload: LIMITS.socketMessageBytes, agent: pinnedAgent(base, token) },
    },
    auth: { ...introduction, token, protocol: PROTOCOL_VERSION },
    forceNew: true,
    reconnectionDelay: 250,
    reconnectionDelayMax: 3000,
  });
  socket.on('connect_error', (error: Error & { data?: Phrase }) => {
    // Somebody else at this address is guessing. That says nothing about this token.
    if (error.data?.key === 'too-many-guesses')
      setTimeout(() => socket.connect(), RETRY_MS).unref();
    else if (error.data) onRefused(Refusal.from(error.data));
  });
  return socket;
}
