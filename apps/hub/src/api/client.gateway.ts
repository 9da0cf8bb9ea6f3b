import { UseFilters, UsePipes } from '@nestjs/common';
import {
  ConnectedSocket,
  MessageBody,
  SubscribeMessage,
  WebSocketGateway,
  type OnGatewayInit,
} from '@nestjs/websockets';
import type { Namespace, Socket } from 'socket.io';
import type { Answer, Session, SocketEvents } from '#protocol';
import { AccessEvents } from '../access/access.events.js';
import { reaches, requireInPerson, type Caller } from '../access/caller.js';
import { requireToken, tokenOf } from '../access/socket-auth.js';
import { TokenService, type Principal } from '../access/tokens.service.js';
import { Delivery } from '../chat/delivery.service.js';
import { ownChat } from '../chat/gate.service.js';
import { Conductor } from '../conductor/conductor.service.js';
import { Directory, type FleetChange } from '../fleet/directory.service.js';
import { WatchNotices } from '../notify/watch-notices.service.js';
import { Requests } from '../proposals/requests.service.js';
import { callerFor } from './auth.guard.js';
import { FollowMessage, NoticesMessage } from './dto/chat.dto.js';
import { RefusalFilter } from './refusal.filter.js';
import { TranscriptFeed } from './transcript-feed.js';
import { validation } from './validation.js';

interface Subscriptions {
  principal: Principal;
  wantsSessions?: boolean;
  feed?: TranscriptFeed;
  stopNotices?: () => void;
}

type Events = SocketEvents['/clients'];
type Client = Socket<Events['toHub'], Events['fromHub'], object, Subscriptions>;

const NOTICE_ACK_MS = 10_000;

/** Live updates for clients. Nothing can be changed through it. */
@WebSocketGateway({ namespace: '/clients' })
@UseFilters(RefusalFilter)
@UsePipes(validation)
export class ClientGateway implements OnGatewayInit {
  constructor(
    private readonly tokens: TokenService,
    private readonly access: AccessEvents,
    private readonly directory: Directory,
    private readonly conductor: Conductor,
    private readonly delivery: Delivery,
    private readonly requests: Requests,
    private readonly watch: WatchNotices,
  ) {}

  afterInit(namespace: Namespace): void {
    requireToken(namespace, this.tokens, ['person', 'mcp']);
    const clients = namespace.sockets as Map<string, Client>;
    this.directory.on('sessions', (change) =>
      clients.forEach((client) => this.relay(client, change)),
    );
    this.requests.on('changed', (host) =>
      clients.forEach((client) => this.sendRequests(client, host)),
    );
    this.watch.on('alert', (alert) => {
      for (const client of clients.values()) {
        if (client.data.wantsSessions && reaches(callerOf(client).person, alert.host))
          client.emit('alert', alert);
      }
    });
    this.access.on('changed', () => clients.forEach((client) => this.reauthenticate(client)));
    namespace.on('connection', (client: Client) =>
      client.on('disconnect', () => client.data.stopNotices?.()),
    );
  }

  @SubscribeMessage('sessions.subscribe')
  async subscribe(@ConnectedSocket() client: Client): Promise<Answer<Session[]>> {
    client.data.wantsSessions = true;
    this.sendRequests(client);
    const { sessions } = await this.conductor.carryOut(callerOf(client), {
      kind: 'list',
      filter: {},
    });
    return { ok: true, value: sessions };
  }

  @SubscribeMessage('transcript.follow')
  async follow(
    @ConnectedSocket() client: Client,
    @MessageBody() message: FollowMessage,
  ): Promise<Answer<Session>> {
    const session = await this.conductor.carryOut(callerOf(client), {
      kind: 'status',
      session: message.session,
    });
    const feed = new TranscriptFeed(session.id, message.after, this.conductor, (page) => {
      if (client.data.feed === feed) client.emit('messages', { session: session.id, ...page });
    });
    client.data.feed = feed;
    void feed.catchUp(callerOf(client), session.revision);
    return { ok: true, value: session };
  }

  @SubscribeMessage('notices.subscribe')
  notices(
    @ConnectedSocket() client: Client,
    @MessageBody() { conversation }: NoticesMessage,
  ): Answer<null> {
    requireInPerson(callerOf(client));
    client.data.stopNotices?.();
    client.data.stopNotices = this.delivery.listen(
      () => ownChat(callerOf(client).person, conversation),
      (text) =>
        new Promise<void>((resolve, reject) =>
          client
            .timeout(NOTICE_ACK_MS)
            .emit('notice', { text }, (late) => (late ? reject(late) : resolve())),
        ),
    );
    return { ok: true, value: null };
  }

  private relay(client: Client, { host, changed, removed }: FleetChange): void {
    const caller = callerOf(client);
    if (!reaches(caller.person, host) || changed.length + removed.length === 0) return;
    const { wantsSessions, feed } = client.data;
    if (wantsSessions) client.emit('sessions', { changed, removed });
    const followed = feed && changed.find(({ id }) => id === feed.session);
    if (followed) void feed.catchUp(caller, followed.revision);
  }

  private sendRequests(client: Client, changedHost?: string): void {
    const { person } = callerOf(client);
    if (!client.data.wantsSessions || (changedHost && !reaches(person, changedHost))) return;
    client.emit('requests', this.requests.visibleTo(person));
  }

  private reauthenticate(client: Client): void {
    const principal = this.tokens.holderOf(tokenOf(client));
    if (principal) client.data.principal = principal;
    else client.disconnect(true);
  }
}

function callerOf(client: Client): Caller {
  return callerFor(client.data.principal, 'socket');
}
