import type { IncomingHttpHeaders } from 'node:http';
import type { Namespace, Socket } from 'socket.io';
import { Refusal } from '#phrases';
import { PROTOCOL_VERSION } from '#protocol';
import { log } from '../log.js';
import type { Principal, TokenService } from './tokens.service.js';

export function tokenOf(socket: Pick<Socket, 'handshake'>): string {
  return String(socket.handshake.auth.token);
}

/** A middleware gives this error to Socket.IO, so that the client learns the reason and stops trying. */
export function turnedAway(error: unknown): Error {
  return Object.assign(new Error((error as Error).message), { data: Refusal.reasonFor(error) });
}

/** Lets a socket into the namespace only with a token of an accepted kind. */
export function requireToken(
  namespace: Namespace,
  tokens: TokenService,
  accepted: Principal['kind'][],
  fromHeaders?: (headers: IncomingHttpHeaders) => string | undefined,
): void {
  namespace.use((socket, next) => {
    try {
      socket.handshake.auth.token ??= fromHeaders?.(socket.handshake.headers);
      socket.data.principal = tokens.authenticate(
        socket.handshake.auth.token,
        accepted,
        socket.request,
      );
      const theirs = Number(socket.handshake.auth.protocol ?? PROTOCOL_VERSION);
      if (theirs !== PROTOCOL_VERSION) {
        const { host = 'A client' } = socket.data.principal as { host?: string };
        log.warn(
          `${host} speaks protocol ${theirs} and this hub ${PROTOCOL_VERSION}. Upgrade ${theirs < PROTOCOL_VERSION ? 'it' : 'this hub'}.`,
        );
        throw new Refusal(theirs < PROTOCOL_VERSION ? 'upgrade-here' : 'upgrade-hub');
      }
      next();
    } catch (error) {
      next(turnedAway(error));
    }
  });
}
