import { io, type Socket } from 'socket.io-client';
import { onScopeDispose, ref } from 'vue';
import { SOCKET_OPTIONS } from '#api';
import { Refusal } from '#phrases';
import type { Acknowledgement, SocketEvents } from '#protocol';
import { forgetEverything } from './identity.js';

type Events = SocketEvents['/clients'];

export const socket: Socket<Events['fromHub'], Events['toHub']> = io('/clients', {
  ...SOCKET_OPTIONS,
  autoConnect: false,
});

export const connection = ref<'connecting' | 'live' | 'lost'>('connecting');

socket.on('connect', () => (connection.value = 'live'));
socket.on('disconnect', (why) =>
  why === 'io server disconnect' ? forgetEverything() : (connection.value = 'lost'),
);
socket.on('connect_error', () =>
  socket.active ? (connection.value = 'lost') : forgetEverything(),
);

/** It listens for as long as the calling component lives. */
export function onHub<Name extends keyof Events['fromHub']>(
  name: Name,
  listener: Events['fromHub'][Name],
): void {
  socket.on(name, listener as never);
  onScopeDispose(() => socket.off(name, listener as never));
}

/** It runs after each reconnection, for as long as the calling component lives. */
export function onConnect(listener: () => void): void {
  socket.on('connect', listener);
  onScopeDispose(() => socket.off('connect', listener));
}

/** Nothing is sent while disconnected, since what Socket.IO buffers could arrive far too late. */
export async function tell<Name extends keyof Events['toHub']>(
  name: Name,
  input: Parameters<Events['toHub'][Name]>[0],
): Promise<void> {
  if (!socket.connected) return;
  const reply = await new Promise<Acknowledgement<unknown>>((resolve) =>
    (socket as Socket).emit(name, input, resolve),
  );
  if (!reply.ok) throw Refusal.from(reply.reason);
}
