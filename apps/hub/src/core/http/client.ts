import { applyDecorators, UseFilters } from '@nestjs/common';
import { MessageBody, WebSocketGateway } from '@nestjs/websockets';
import type { Socket } from 'socket.io';
import type { Acknowledgement, Fields, SocketEvents } from '#protocol';
import type { Caller } from '../access/caller.js';
import type { Principal } from '../access/tokens.service.js';
import { validated } from '../conductor/validation.js';
import { callerFor } from './authenticator.service.js';
import { RefusalFilter } from './refusal.filter.js';

type Events = SocketEvents['/clients'];

/** A console or a CLI on the `/clients` socket. */
export type Client = Socket<
  Events['toHub'],
  Events['fromHub'],
  object,
  { principal: Principal; wantsFleet?: boolean }
>;

export const DONE: Acknowledgement<null> = { ok: true, value: null };

export function callerOf(client: Client): Caller {
  return callerFor(client.data.principal, 'socket');
}

/** Marks a class that takes clients' events. Nothing is confirmed there, since a socket may replay what it buffered. */
export function ForClients(): ClassDecorator {
  return applyDecorators(WebSocketGateway({ namespace: '/clients' }), UseFilters(RefusalFilter));
}

/** Gives the body of a client's event, once it is valid. */
export function ValidBody(fields: Fields): ParameterDecorator {
  return MessageBody({ transform: (body: unknown) => validated(fields, body) });
}
