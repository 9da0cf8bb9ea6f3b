import { WebSocketGateway, type OnGatewayConnection, type OnGatewayInit } from '@nestjs/websockets';
import type { Namespace, Socket } from 'socket.io';
import { Refusal } from '#phrases';
import type { Acknowledgement } from '#protocol';
import { AccessEvents } from '../access/access.events.js';
import { requireToken, tokenOf } from '../access/socket-auth.js';
import { TokenService } from '../access/tokens.service.js';
import { Relays } from '../chat/relays.service.js';

const PUSH_TIMEOUT_MS = 60_000;

/** Where `agentmesh im start` dials in, to be given what is to be pushed to IM chats. */
@WebSocketGateway({ namespace: '/relays' })
export class RelayGateway implements OnGatewayInit, OnGatewayConnection {
  constructor(
    private readonly tokens: TokenService,
    private readonly access: AccessEvents,
    private readonly relays: Relays,
  ) {}

  afterInit(namespace: Namespace): void {
    requireToken(namespace, this.tokens, ['bridge']);
    this.access.on('changed', () => {
      for (const socket of namespace.sockets.values())
        if (!this.tokens.holderOf(tokenOf(socket))) socket.disconnect(true);
    });
  }

  handleConnection(socket: Socket): void {
    const { platforms } = socket.handshake.auth;
    const gone = new Promise<never>((_, reject) =>
      socket.once('disconnect', () => reject(new Error('the relay left'))),
    );
    const detach = this.relays.attach({
      platforms: Array.isArray(platforms) ? platforms.map(String) : [],
      async send(push) {
        const answer = (await Promise.race([
          socket.timeout(PUSH_TIMEOUT_MS).emitWithAck('push', push),
          gone,
        ])) as Acknowledgement<null>;
        if (!answer.ok) throw Refusal.from(answer.reason);
      },
    });
    gone.catch(detach);
  }
}
