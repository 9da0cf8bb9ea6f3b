import { io, type Socket } from 'socket.io-client';
import { parserWithin, SOCKET_OPTIONS } from '#api';
import { Refusal } from '#phrases';
import {
  LIMITS,
  PROTOCOL_VERSION,
  type Namespace,
  type Phrase,
  type SocketEvents,
} from '#protocol';
import type { Credentials } from './credentials.js';
import { hubAgent } from './hub-agent.js';
import { hubUrl } from './hub-url.js';

const RETRY_MS = 5000;

type ConnectError = Error & { data?: Phrase; description?: { message?: string } };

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
    ...SOCKET_OPTIONS,
    parser: parserWithin(LIMITS.socketMessageBytes),
    path: `${base.pathname}socket.io`,
    transportOptions: {
      websocket: { maxPayload: LIMITS.socketMessageBytes, agent: hubAgent(base, token) },
    },
    auth: { ...introduction, token, protocol: PROTOCOL_VERSION },
    forceNew: true,
  });
  socket.on('connect_error', (error: ConnectError) => {
    // Socket.IO calls every failure to connect a "websocket error".
    error.message = error.description?.message || error.message;
    // Somebody else at this address is guessing. That says nothing about this token.
    if (error.data?.key === 'too-many-guesses')
      setTimeout(() => socket.connect(), RETRY_MS).unref();
    else if (error.data) onRefused(Refusal.from(error.data));
  });
  return socket;
}
