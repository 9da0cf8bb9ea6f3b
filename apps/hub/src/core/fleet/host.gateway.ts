import {
  SubscribeMessage,
  WebSocketGateway,
  type OnGatewayConnection,
  type OnGatewayInit,
} from '@nestjs/websockets';
import type { Namespace, Socket } from 'socket.io';
import type { ZodType } from 'zod';
import { phrase } from '#phrases';
import { hostReports, type Phrase } from '#protocol';
import { AccessEvents } from '../access/access.events.js';
import { Endpoint } from '../access/endpoint.js';
import { requireToken, tokenOf, turnedAway } from '../access/socket-auth.js';
import { TokenService } from '../access/tokens.service.js';
import { log } from '../log.js';
import { Directory } from './directory.service.js';
import type { HostEntry } from './host-entry.js';
import { HostGenerations } from './host-generations.service.js';
import { holderOf, HostLinks } from './host-links.service.js';
import { ReportBudget } from './report-budget.js';

/** Where host-agents dial in. A host is named by its token, never by anything that it says. */
@WebSocketGateway({ namespace: '/hosts' })
export class HostGateway implements OnGatewayInit, OnGatewayConnection {
  constructor(
    private readonly tokens: TokenService,
    private readonly access: AccessEvents,
    private readonly directory: Directory,
    private readonly links: HostLinks,
    private readonly generations: HostGenerations,
    private readonly endpoint: Endpoint,
  ) {}

  afterInit(namespace: Namespace): void {
    requireToken(namespace, this.tokens, ['host']);
    namespace.use((socket, next) => {
      const generation = Number(socket.handshake.auth.generation);
      this.generations
        .admit(
          holderOf(socket),
          Number.isSafeInteger(generation) ? generation : 0,
          this.endpoint.addressOf(socket.request),
        )
        .then(
          () => next(),
          (error: unknown) => next(turnedAway(error)),
        );
    });
    this.access.on('changed', () => {
      for (const socket of namespace.sockets.values()) {
        if (!this.tokens.holderOf(tokenOf(socket))) dismiss(socket, phrase('host-revoked'));
      }
    });
  }

  handleConnection(socket: Socket): void {
    const entry = this.entryOf(socket);
    // Its token may have been revoked while it waited to be admitted.
    if (!entry || !this.tokens.holderOf(tokenOf(socket)))
      return dismiss(socket, phrase('host-revoked'));
    // An earlier connection has not answered, so it died without a word.
    this.links.socketOf(entry.name)?.conn.close(true);

    log.info(`${entry.name} connected.`);
    const budget = new ReportBudget(socket);
    socket.onAny((_name, report?: { changed?: unknown[]; live?: unknown[] }) =>
      budget.spend(1 + (Number((report?.changed ?? report?.live)?.length) || 0)),
    );
    for (const { stream, listener } of this.links.subscriptions)
      socket.on(stream.name, (body: unknown) =>
        this.receive(socket, stream.name, stream.report, body, ({ name }, report) =>
          listener(name, report),
        ),
      );
    socket.conn.on('heartbeat', () => this.directory.heardFrom(entry));
    socket.on('disconnect', (reason) => {
      log.info(`${entry.name} disconnected (${reason}).`);
      this.directory.disconnect(entry);
    });
    this.links.attach(entry.name, socket);
    // If this fails, the count is raised before the next action all the same.
    this.generations.advance(entry.name).catch(() => {});
  }

  @SubscribeMessage('hello')
  hello(socket: Socket, body: unknown): void {
    this.receive(socket, 'hello', hostReports.hello, body, (entry, report) =>
      this.directory.connect(entry, report),
    );
  }

  /** The result acknowledges the report, to a host that waits for that before it sends more. */
  @SubscribeMessage('sessions')
  sessions(socket: Socket, body: unknown): true {
    this.receive(socket, 'sessions', hostReports.sessions, body, (entry, report) =>
      this.directory.update(entry, report),
    );
    return true;
  }

  @SubscribeMessage('synced')
  synced(socket: Socket, body: unknown): void {
    this.receive(socket, 'synced', hostReports.synced, body, (entry) =>
      this.directory.finishResync(entry),
    );
  }

  private receive<Report>(
    socket: Socket,
    name: string,
    schema: ZodType<Report>,
    body: unknown,
    apply: (entry: HostEntry, report: Report) => void,
  ): void {
    const entry = this.entryOf(socket);
    if (!entry || !socket.connected) return;
    const { data, error } = schema.safeParse(body);
    if (error) return log.warn(`${entry.name} sent a malformed "${name}", which was ignored.`);
    this.directory.heardFrom(entry);
    log.guard(`Applying "${name}" from ${entry.name}`, () => apply(entry, data));
  }

  private entryOf(socket: Socket): HostEntry | undefined {
    return this.directory.host(holderOf(socket).host);
  }
}

function dismiss(socket: Socket, reason: Phrase): void {
  socket.emit('dismissed', reason);
  socket.disconnect(true);
}
