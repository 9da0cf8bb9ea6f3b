import { homedir } from 'node:os';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Socket } from 'socket.io-client';
import { profileOf } from '#agents';
import { openSocket, type Credentials, type HubSocket } from '#client';
import { Refusal } from '#phrases';
import {
  keepGenerationCall,
  VERSION,
  type Ack,
  type CallInput,
  type CallResult,
  type HostCall,
  type HostReport,
  type HostStream,
  type LocalSession,
  type StreamReport,
} from '#protocol';
import { log } from '../log.js';
import type { Policy } from '../policy/policy.js';
import type { Watcher } from '../sessions/watcher.js';
import { Backlog } from './backlog.js';
import type { Generation } from './generation.js';

/** Where a call's result is null, its handler returns nothing. */
type Returned<Call extends HostCall> = CallResult<Call> extends null ? void : CallResult<Call>;

/** This is the one connection to the hub. It reports sessions, and serves the hub's calls. */
export class HubLink {
  readonly connected: Promise<void>;
  readonly dismissed: Promise<Refusal>;
  private readonly socket: HubSocket<'/hosts'>;
  private readonly changed = new Set<string>();
  /** The hub knows of these sessions. The id of an excluded session is never mentioned to it. */
  private readonly reported = new Set<string>();
  /** These are ended sessions that the hub does not know of yet. */
  private readonly history = new Backlog((ids) => this.reportHistory(ids));
  private readonly served = new Set<string>();
  private resyncs = 0;

  constructor(
    credentials: Credentials,
    private readonly watcher: Watcher,
    private readonly policy: Policy,
    generation: Generation,
  ) {
    let dismiss!: (refusal: Refusal) => void;
    this.dismissed = new Promise((resolve) => (dismiss = resolve));
    this.socket = openSocket(credentials, '/hosts', dismiss, { generation: generation.current });
    this.serve(keepGenerationCall, async (input) => {
      await generation.keep(input.generation);
      Object.assign(this.socket.auth, { generation: generation.current });
    });
    this.socket.on('dismissed', (reason) => dismiss(Refusal.from(reason)));
    this.socket.on('connect', () => {
      log.info(`Connected to ${credentials.url}.`);
      void this.resync();
    });
    this.socket.on('connect_error', (error) => {
      if (this.socket.active) log.failure(`Still trying ${credentials.url}`, error);
    });
    this.socket.on('disconnect', (reason) => {
      this.history.clear();
      if (this.socket.active) log.warn(`Lost the hub (${reason}); reconnecting.`);
    });
    this.connected = new Promise((resolve) => this.socket.once('connect', resolve));

    watcher.on('policy', () => void this.resync());
    watcher.on('changed', (localId) => {
      if (this.changed.size === 0) queueMicrotask(() => this.flush());
      this.changed.add(localId);
    });
  }

  /** What is streamed is dropped while offline, since nobody is left to receive it. */
  stream<Stream extends HostStream>(stream: Stream, report: StreamReport<Stream>): void {
    if (this.socket.connected) (this.socket as Socket).emit(stream.name, report);
  }

  get isConnected(): boolean {
    return this.socket.connected;
  }

  onLost(listener: () => void): void {
    this.socket.on('disconnect', listener);
  }

  close(): void {
    this.socket.close();
  }

  serve<Call extends HostCall>(
    call: Call,
    handler: (input: CallInput<Call>) => Returned<Call> | Promise<Returned<Call>>,
  ): void {
    if (this.served.has(call.name)) throw new Error(`The host call ${call.name} has two handlers.`);
    this.served.add(call.name);
    const respond = async (input: unknown, ack: Ack<unknown>): Promise<void> => {
      try {
        const value = await handler(call.input.parse(input) as CallInput<Call>);
        // The hub must see the session as it is now before it acts on the response.
        await this.watcher.inventory.announced();
        this.flush();
        ack({ ok: true, value: value ?? null });
      } catch (error) {
        if (!(error instanceof Refusal)) log.failure(call.name, error);
        ack({ ok: false, reason: Refusal.reasonFor(error) });
      }
    };
    (this.socket as Socket).on(call.name, (input: unknown, ack: Ack<unknown>) => {
      if (typeof ack === 'function') void respond(input, ack);
    });
  }

  /** Live sessions go first, in one message, so that the hub is useful at once. */
  private async resync(): Promise<void> {
    if (!this.socket.connected) return;
    const resync = ++this.resyncs;
    const isCurrent = (): boolean => resync === this.resyncs && this.socket.connected;
    const ids = this.watcher.inventory.ids();
    const live = ids.flatMap((id) => this.watcher.describe(id) ?? []).filter(isLive);
    this.reported.clear();
    this.history.clear();
    for (const { localId } of live) this.reported.add(localId);
    const { mode, workspaces } = this.policy;
    const agents = this.watcher.inventory.agents.map(({ adapter }) => profileOf(adapter));
    this.socket.emit('hello', {
      version: VERSION,
      clock: Date.now(),
      mode,
      grants: this.policy.settings.grants,
      agents,
      home: homedir(),
      workspaces,
      checks: Object.fromEntries(
        Object.entries(this.policy.settings.checks).map(([workspace, named]) => [
          workspace,
          Object.keys(named),
        ]),
      ),
      live,
    });

    this.history.add(ids.filter((id) => !this.reported.has(id)));
    await this.watcher.inventory.complete;
    await yieldToEventLoop();
    await this.history.sent();
    if (isCurrent()) this.socket.emit('synced', {});
  }

  private flush(): void {
    const ids = [...this.changed];
    this.changed.clear();
    // Nothing is buffered while offline: the next connection starts with everything.
    if (!this.socket.connected) return;
    const isHistory = (id: string): boolean =>
      !this.reported.has(id) && this.watcher.inventory.find(id)?.session.status === 'ended';
    const report = this.reportOn(ids.filter((id) => !isHistory(id)));
    if (report) this.socket.emit('sessions', report);
    this.history.add(ids.filter(isHistory));
  }

  private async reportHistory(ids: string[]): Promise<void> {
    const report = this.reportOn(ids);
    // This fails only when the link is lost, and the next one starts with everything.
    if (report) await (this.socket as Socket).emitWithAck('sessions', report).catch(() => {});
  }

  private reportOn(ids: string[]): HostReport<'sessions'> | undefined {
    const changed: LocalSession[] = [];
    const removed: string[] = [];
    for (const localId of ids) {
      const session = this.watcher.describe(localId);
      if (session) {
        this.reported.add(localId);
        changed.push(session);
      } else if (this.reported.delete(localId)) removed.push(localId);
    }
    return changed.length + removed.length > 0 ? { changed, removed } : undefined;
  }
}

function isLive({ status }: LocalSession): boolean {
  return status !== 'ended';
}
