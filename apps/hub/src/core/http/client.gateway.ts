import { ConnectedSocket, SubscribeMessage, type OnGatewayInit } from '@nestjs/websockets';
import type { Namespace } from 'socket.io';
import { field, type Acknowledgement, type Values } from '#protocol';
import { requireInPerson } from '../access/caller.js';
import { requireToken } from '../access/socket-auth.js';
import { TokenService } from '../access/tokens.service.js';
import { Delivery } from '../chat/delivery.service.js';
import { ownChat } from '../gate/gate.service.js';
import { Browsers } from './browsers.service.js';
import { ClientEvents } from './client-events.service.js';
import { callerOf, DONE, ForClients, ValidBody, type Client } from './client.js';

const NOTICES = { conversation: field.text() };

/** Lets clients in, and gives them their notices. Features take their other events. */
@ForClients()
export class ClientGateway implements OnGatewayInit {
  private readonly stopNotices = new WeakMap<Client, () => void>();

  constructor(
    private readonly tokens: TokenService,
    private readonly browsers: Browsers,
    private readonly events: ClientEvents,
    private readonly delivery: Delivery,
  ) {}

  afterInit(namespace: Namespace): void {
    // A console has no token to show but its cookie.
    requireToken(namespace, this.tokens, ['person', 'mcp'], (headers) =>
      this.browsers.tokenIn(headers, 'UPGRADE'),
    );
    namespace.on('connection', (client: Client) => {
      this.events.clients.add(client);
      client.on('disconnect', () => {
        this.events.clients.delete(client);
        this.stopNotices.get(client)?.();
      });
    });
  }

  @SubscribeMessage('notices.subscribe')
  notices(
    @ConnectedSocket() client: Client,
    @ValidBody(NOTICES) { conversation }: Values<typeof NOTICES>,
  ): Acknowledgement<null> {
    requireInPerson(callerOf(client));
    this.stopNotices.get(client)?.();
    const stop = this.delivery.listen(
      () => ownChat(callerOf(client).person, conversation),
      (text) => new Promise<void>((resolve) => client.emit('notice', { text }, resolve)),
    );
    this.stopNotices.set(client, stop);
    return DONE;
  }
}
