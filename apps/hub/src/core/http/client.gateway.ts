import { UseFilters, UsePipes } from '@nestjs/common';
import {
  ConnectedSocket,
  MessageBody,
  SubscribeMessage,
  WebSocketGateway,
  type OnGatewayInit,
} from '@nestjs/websockets';
import type { Namespace } from 'socket.io';
import type { Acknowledgement, Session } from '#protocol';
import { reaches, requireInPerson } from '../access/caller.js';
import { requireToken } from '../access/socket-auth.js';
import { TokenService } from '../access/tokens.service.js';
import { Delivery } from '../chat/delivery.service.js';
import { ownChat } from '../chat/gate.service.js';
import { Conductor } from '../conductor/conductor.service.js';
import { Leases } from '../../features/terminal/leases.service.js';
import { Mirrors } from '../../features/terminal/mirrors.service.js';
import { Browsers } from './browsers.service.js';
import { ClientEvents } from './client-events.service.js';
import { callerOf, type Client } from './client.js';
import {
  FollowMessage,
  NoticesMessage,
  SubscribeMessageBody,
  TypeMessage,
  WatchMessage,
} from './dto/socket.dto.js';
import { RefusalFilter } from './refusal.filter.js';
import { TranscriptFeed } from './transcript-feed.js';
import { validation } from './validation.js';

const DONE: Acknowledgement<null> = { ok: true, value: null };

/** Live updates for clients. Nothing can be confirmed here, since a socket may replay what it buffered. */
@WebSocketGateway({ namespace: '/clients' })
@UseFilters(RefusalFilter)
@UsePipes(validation)
export class ClientGateway implements OnGatewayInit {
  constructor(
    private readonly tokens: TokenService,
    private readonly browsers: Browsers,
    private readonly events: ClientEvents,
    private readonly conductor: Conductor,
    private readonly delivery: Delivery,
    private readonly mirrors: Mirrors,
    private readonly leases: Leases,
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
        client.data.stopNotices?.();
        client.data.stopFrames?.();
      });
    });
  }

  @SubscribeMessage('sessions.subscribe')
  async subscribe(
    @ConnectedSocket() client: Client,
    @MessageBody() { days }: SubscribeMessageBody,
  ): Promise<Acknowledgement<Session[]>> {
    this.events.subscribe(client);
    const { sessions } = await this.conductor.carryOut(callerOf(client), {
      kind: 'list',
      filter: { all: days !== undefined },
    });
    const since = Date.now() - (days ?? Infinity) * 86_400_000;
    const value = sessions.filter(
      (each) => each.status !== 'ended' || each.pinned || each.updatedAt > since,
    );
    return { ok: true, value };
  }

  @SubscribeMessage('transcript.follow')
  async follow(
    @ConnectedSocket() client: Client,
    @MessageBody() message: FollowMessage,
  ): Promise<Acknowledgement<Session>> {
    const session = await this.conductor.carryOut(callerOf(client), {
      kind: 'status',
      session: message.session,
    });
    client.data.feed = new TranscriptFeed(session.id, message.after, this.conductor, client);
    client.data.feed.catchUp(session.revision);
    return { ok: true, value: session };
  }

  @SubscribeMessage('transcript.unfollow')
  unfollow(@ConnectedSocket() client: Client): Acknowledgement<null> {
    client.data.feed = undefined;
    return DONE;
  }

  @SubscribeMessage('terminal.watch')
  async watch(
    @ConnectedSocket() client: Client,
    @MessageBody() message: WatchMessage,
  ): Promise<Acknowledgement<null>> {
    client.data.stopFrames?.();
    let isWanted = true;
    client.data.stopFrames = () => void (isWanted = false);
    if (message.session === undefined) return DONE;
    const session = await this.conductor.carryOut(callerOf(client), {
      kind: 'status',
      session: message.session,
    });
    const stop = await this.mirrors.watch(session, (frame) => {
      if (reaches(callerOf(client).person, session.host))
        client.emit('frame', { session: session.id, frame });
    });
    if (isWanted) {
      const leave = this.leases.attend(callerOf(client), session.id);
      client.data.stopFrames = () => {
        stop();
        leave();
      };
    } else stop();
    return DONE;
  }

  @SubscribeMessage('terminal.type')
  async type(
    @ConnectedSocket() client: Client,
    @MessageBody() { lease, keys }: TypeMessage,
  ): Promise<Acknowledgement<null>> {
    await this.leases.type(callerOf(client), lease, keys);
    return DONE;
  }

  @SubscribeMessage('notices.subscribe')
  notices(
    @ConnectedSocket() client: Client,
    @MessageBody() { conversation }: NoticesMessage,
  ): Acknowledgement<null> {
    requireInPerson(callerOf(client));
    client.data.stopNotices?.();
    client.data.stopNotices = this.delivery.listen(
      () => ownChat(callerOf(client).person, conversation),
      (text) => new Promise<void>((resolve) => client.emit('notice', { text }, resolve)),
    );
    return DONE;
  }
}
