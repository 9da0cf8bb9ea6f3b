import { IoAdapter } from '@nestjs/platform-socket.io';
import type { Server, ServerOptions, Socket } from 'socket.io';
import { Refusal } from '#phrases';
import { LIMITS } from '#protocol';
import { assertShallow } from '../conductor/nesting.js';
import { trackProgress } from '../fleet/link-progress.js';

export class SocketAdapter extends IoAdapter {
  override createIOServer(port: number, options?: ServerOptions): Server {
    const server = super.createIOServer(port, {
      ...options,
      serveClient: false,
      transports: ['websocket'],
      maxHttpBufferSize: LIMITS.socketMessageBytes,
      // Together, a host that goes silent is offline within 20 seconds.
      pingInterval: 10_000,
      pingTimeout: 10_000,
      connectTimeout: 10_000,
    } as ServerOptions) as Server;
    server.engine.on('connection', trackProgress);
    server.on('new_namespace', (namespace) => namespace.use(refuseDeepHandshake));
    // Socket.IO always has a main namespace, which would let anybody stay connected.
    return server.use((_socket, next) =>
      next(new Error('Connect to /hosts, /clients or /relays.')),
    );
  }
}

function refuseDeepHandshake({ handshake }: Socket, next: (error?: Error) => void): void {
  try {
    assertShallow(handshake.auth);
  } catch (error) {
    return next(Object.assign(error as Error, { data: Refusal.reasonFor(error) }));
  }
  next();
}
