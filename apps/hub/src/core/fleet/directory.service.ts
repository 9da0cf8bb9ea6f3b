import { EventEmitter } from 'node:events';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { sessionId, splitSessionId, type HostInfo, type HostReport, type Session } from '#protocol';
import { labelOf } from '#wording';
import { AccessEvents } from '../access/access.events.js';
import { reaches, type Person } from '../access/caller.js';
import { HostRecords } from '../access/hosts.repository.js';
import { log } from '../log.js';
import { HostEntry } from './host-entry.js';
import { HostSnapshots } from './host-snapshots.repository.js';
import { LiveSessions } from './live-sessions.js';

export interface FleetChange {
  readonly host: string;
  readonly changed: Session[];
  readonly removed: string[];
}

interface FleetEvents {
  sessions: [FleetChange];
  /** The host came online, went offline or was revoked. */
  host: [name: string];
  /** The session's worker ended, started, or was replaced by another. */
  worker: [session: string];
  /** A running worker left one session for another, as on `/clear`. */
  moved: [from: string, to: string];
}

/** Keeps every host and session in memory, so that listing never waits on a host. */
@Injectable()
export class Directory extends EventEmitter<FleetEvents> implements OnApplicationShutdown {
  private readonly entries = new Map<string, HostEntry>();
  private readonly everywhere = new LiveSessions();
  private readonly unsaved = new Set<HostEntry>();
  private saving?: NodeJS.Timeout;

  constructor(
    private readonly hosts: HostRecords,
    private readonly snapshots: HostSnapshots,
    access: AccessEvents,
  ) {
    super();
    this.setMaxListeners(0);
    this.readEnrolment();
    access.on('changed', () => this.readEnrolment());
  }

  /** A listener that fails, as on a full disk, must not keep the news from the others. */
  override emit(event: keyof FleetEvents, ...news: unknown[]): boolean {
    for (const listener of this.rawListeners(event))
      log.guard('Noting a change', () => Reflect.apply(listener, this, news));
    return true;
  }

  host(name: string): HostEntry | undefined {
    return this.entries.get(name);
  }

  session(id: string): Session | undefined {
    const { host, localId } = splitSessionId(id);
    return this.entries.get(host)?.sessions.get(localId);
  }

  /** A host, or a session that is not there, is called by its id. */
  labelOf(id: string): string {
    const session = this.session(id);
    return session ? labelOf(session) : id;
  }

  all(): HostEntry[] {
    return [...this.entries.values()];
  }

  hostsOf(person: Person): HostEntry[] {
    return this.all().filter(({ name }) => reaches(person, name));
  }

  describeHosts(person: Person): HostInfo[] {
    return this.hostsOf(person).map(({ info }) => info);
  }

  *sessionsOf(person: Person): Generator<Session> {
    for (const entry of this.hostsOf(person)) yield* entry.sessions.values();
  }

  /** Resolves when the session's status, problem, turn or background work is no longer as given, or when the signal fires. */
  statusChange(
    { id, status, turn, problem, awaitsCommand }: Session,
    signal: AbortSignal,
  ): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        const now = this.session(id);
        const isSame =
          now?.status === status && now.turn === turn && now.awaitsCommand === awaitsCommand;
        if (isSame && now.problem?.kind === problem?.kind && !signal.aborted) return;
        this.off('sessions', check);
        resolve();
      };
      this.on('sessions', check);
      signal.addEventListener('abort', check);
      check();
    });
  }

  isWorker(worker: string): boolean {
    return [...this.entries.values()].some(({ sessionOfWorker }) => sessionOfWorker.has(worker));
  }

  /** An empty name gives the session back its agent's. */
  rename(id: string, name: string): void {
    this.overlay(id, ({ names }) => names, name);
  }

  /** A feature shows a problem of its own on a session by this, and takes it off by giving none. */
  setProblem(id: string, problem: Session['problem']): void {
    this.overlay(id, ({ problems }) => problems, problem);
  }

  connect(entry: HostEntry, { live, clock, ...report }: HostReport<'hello'>): void {
    entry.noteClock(clock);
    const stillLive = new Set(live.map(({ localId }) => localId));
    const gone = entry.live.filter(({ localId }) => !stillLive.has(localId));
    // A turn that was cut off is news now, however long its host was away.
    for (const { localId, status } of gone)
      entry.endedAt.set(localId, status === 'idle' ? (entry.report.lastSeenAt ?? 0) : Date.now());
    entry.isOnline = true;
    entry.report = { ...report, lastSeenAt: Date.now() };
    entry.presentAll();
    for (const localId of entry.ids) entry.unconfirmed.add(localId);
    this.update(entry, { changed: live, removed: gone.map(({ localId }) => localId) });
    this.saveSoon(entry);
    this.emit('host', entry.name);
  }

  update(entry: HostEntry, report: HostReport<'sessions'>): void {
    const idOf = (localId: string): string => sessionId(entry.name, localId);
    const withNewWorker = new Set<string>();
    const removed = report.removed.filter((localId) => entry.reportOf(localId));
    for (const localId of removed) {
      withNewWorker.add(idOf(localId));
      entry.delete(localId);
    }
    const changed = report.changed.map((local) => {
      const { localId, worker } = local;
      const former = worker && !local.sharesWorker && entry.sessionOfWorker.get(worker);
      if (former && former !== localId) this.emit('moved', idOf(former), idOf(localId));
      if (entry.sessions.get(localId)?.worker !== worker) withNewWorker.add(idOf(localId));
      return entry.put(local);
    });
    if (withNewWorker.size > 0) this.saveSoon(entry);
    for (const id of withNewWorker) this.emit('worker', id);
    const isShown = ({ localId }: Session): boolean => entry.sessions.has(localId);
    const withheld = changed.filter((each) => !isShown(each)).map(({ id }) => id);
    // A session may have been relabelled by a later one of the same report.
    const latest = new Set([...changed, ...entry.takeRelabelled()].map(({ localId }) => localId));
    this.emit('sessions', {
      host: entry.name,
      changed: [...latest].flatMap((localId) => entry.sessions.get(localId) ?? []),
      removed: [...removed.map(idOf), ...withheld],
    });
    for (const localId of [...removed, ...changed.map((each) => each.localId)])
      this.noteLiveness(entry, localId);
  }

  finishResync(entry: HostEntry): void {
    this.update(entry, { changed: [], removed: [...entry.unconfirmed] });
  }

  /** Keeps "last seen" roughly right even if the hub itself is killed. */
  heardFrom(entry: HostEntry): void {
    const minute = (at = 0): number => Math.floor(at / 60_000);
    if (minute(entry.report.lastSeenAt) !== minute(Date.now())) this.saveSoon(entry);
    entry.report.lastSeenAt = Date.now();
  }

  disconnect(entry: HostEntry): void {
    if (!entry.isOnline || this.entries.get(entry.name) !== entry) return;
    entry.isOnline = false;
    this.saveSoon(entry);
    this.emit('sessions', { host: entry.name, changed: entry.presentAll(), removed: [] });
    this.emit('host', entry.name);
  }

  onApplicationShutdown(): void {
    this.save();
  }

  private overlay<Value>(
    id: string,
    valuesOf: (entry: HostEntry) => Map<string, Value>,
    value: Value,
  ): void {
    const { host, localId } = splitSessionId(id);
    const entry = this.entries.get(host);
    if (!entry) return;
    if (value) valuesOf(entry).set(localId, value);
    else valuesOf(entry).delete(localId);
    if (entry.sessions.has(localId))
      this.emit('sessions', {
        host,
        changed: [entry.present(localId), ...entry.takeRelabelled()],
        removed: [],
      });
  }

  /** Another host's copy of a session goes while that is live here, and so cannot be resumed. */
  private noteLiveness(entry: HostEntry, localId: string): void {
    if (!this.everywhere.note(entry.name, localId, entry.reportOf(localId))) return;
    for (const other of this.entries.values()) {
      if (other === entry || !other.reportOf(localId)) continue;
      const wasShown = other.sessions.has(localId);
      const session = other.present(localId);
      if (other.sessions.has(localId) === wasShown) continue;
      this.emit('worker', session.id);
      this.emit('sessions', {
        host: other.name,
        changed: [...(wasShown ? [] : [session]), ...other.takeRelabelled()],
        removed: wasShown ? [session.id] : [],
      });
    }
  }

  private readEnrolment(): void {
    const enrolled = new Map(this.hosts.all().map((host) => [host.name, host]));
    for (const [name, entry] of this.entries) {
      if (enrolled.has(name)) continue;
      this.entries.delete(name);
      this.update(entry, { changed: [], removed: [...entry.sessions.keys()] });
      this.emit('host', name);
    }
    for (const [name, host] of enrolled) {
      const entry =
        this.entries.get(name) ?? new HostEntry(host, this.snapshots.load(name), this.everywhere);
      if (!this.entries.has(name))
        for (const localId of entry.ids) this.noteLiveness(entry, localId);
      this.entries.set(name, entry);
      const hasNewOwner = entry.enrolled.owner !== host.owner;
      entry.enrolled = host;
      if (hasNewOwner)
        this.emit('sessions', { host: name, changed: entry.presentAll(), removed: [] });
    }
  }

  private saveSoon(entry: HostEntry): void {
    this.unsaved.add(entry);
    this.saving ??= setTimeout(() => this.save(), 200);
  }

  private save(): void {
    clearTimeout(this.saving);
    this.saving = undefined;
    const entries = [...this.unsaved].filter((entry) => this.entries.get(entry.name) === entry);
    this.unsaved.clear();
    try {
      this.snapshots.save(new Map(entries.map(({ name, snapshot }) => [name, snapshot])));
    } catch (error) {
      log.failure('Saving the list of sessions', error);
    }
  }
}
