import QuickLRU from 'quick-lru';
import {
  AgentProfile,
  projectName,
  sessionId,
  shortId,
  type HostInfo,
  type LocalRequest,
  type LocalSession,
  type Session,
} from '#protocol';
import type { EnrolledHost } from '../access/hosts.repository.js';
import { ASSUMED_AGENTS } from './assumed-agents.js';
import type { HostSnapshot } from './host-snapshots.repository.js';
import { LiveSessions } from './live-sessions.js';
import { NameIndex } from './name-index.js';

const LONG_HANDLE_CHARS = 12;

/** Holds one host and its sessions, as the hub last heard of them. */
export class HostEntry {
  /** The key is the agent's own id for the session. One that is live on another host is only shown there. */
  readonly sessions = new Map<string, Session>();
  /** A worker's last session is kept so that a move, as on `/clear`, can be noticed. */
  readonly sessionOfWorker = new QuickLRU<string, string>({ maxSize: 5000 });
  isOnline = false;
  report: Omit<HostSnapshot, 'live' | 'endedAt'>;
  /** During a resync, the host has not mentioned these sessions again yet. */
  readonly unconfirmed = new Set<string>();
  /** A name given in agentmesh replaces the agent's. */
  readonly names = new Map<string, string>();
  /** The hub itself holds these against sessions, whatever their host says. */
  readonly problems = new Map<string, Session['problem']>();
  /** A host knows only the last activity of a session that ended while it was not looking. */
  readonly endedAt = new QuickLRU<string, number>({ maxSize: 200 });
  readonly nameIndex = new NameIndex();
  /** These came to need their id, or ceased to, through a change in another session. */
  private readonly relabelled = new Set<string>();
  private clockLeadMs = 0;
  private readonly reported = new Map<string, LocalSession>();
  private readonly byShortId = new Map<string, Set<string>>();

  constructor(
    public enrolled: EnrolledHost,
    { live, endedAt = [], ...report }: HostSnapshot = { live: [] },
    private readonly everywhere = new LiveSessions(),
  ) {
    this.report = report;
    for (const [localId, at] of endedAt) this.endedAt.set(localId, at);
    for (const session of live) this.put(session);
  }

  get name(): string {
    return this.enrolled.name;
  }

  get live(): LocalSession[] {
    return [...this.reported.values()].filter(({ status }) => status !== 'ended');
  }

  get snapshot(): HostSnapshot {
    return { ...this.report, live: this.live, endedAt: [...this.endedAt.entriesAscending()] };
  }

  get info(): HostInfo {
    const { name, owner, joinedAt } = this.enrolled;
    const status = this.isOnline ? 'online' : joinedAt ? 'offline' : 'invited';
    const agents = this.report.agents?.map(({ name, capabilities }) => ({ name, capabilities }));
    return { name, owner, status, ...this.report, agents, liveSessions: this.live.length };
  }

  /** The first is the host's default agent. */
  get agents(): AgentProfile[] {
    return this.report.agents ?? ASSUMED_AGENTS;
  }

  agent(name: string): AgentProfile | undefined {
    return this.agents.find((each) => each.name === name);
  }

  /** A difference of less than a minute may be only the time that the message took. */
  noteClock(clock: number): void {
    const lead = clock - Date.now();
    this.clockLeadMs = Math.abs(lead) > 60_000 ? lead : 0;
  }

  get ids(): Iterable<string> {
    return this.reported.keys();
  }

  reportOf(localId: string): LocalSession | undefined {
    return this.reported.get(localId);
  }

  requestOf(localId: string): LocalRequest | undefined {
    return this.reported.get(localId)?.request;
  }

  put(local: LocalSession): Session {
    const short = shortId(local.localId);
    const sharing = (this.byShortId.get(short) ?? new Set<string>()).add(local.localId);
    this.byShortId.set(short, sharing);
    if (local.status !== 'ended') this.endedAt.delete(local.localId);
    const endedAt = this.endedAt.get(local.localId) ?? 0;
    const updatedAt = Math.max(local.updatedAt - this.clockLeadMs, endedAt);
    this.reported.set(local.localId, { ...local, updatedAt });
    if (local.worker) this.sessionOfWorker.set(local.worker, local.localId);
    this.unconfirmed.delete(local.localId);
    // The handles of those that have the same short id grow when a second or a third one appears.
    for (const localId of sharing.size <= 3 ? sharing : [])
      if (localId !== local.localId) this.present(localId);
    return this.present(local.localId);
  }

  delete(localId: string): void {
    const short = shortId(localId);
    this.byShortId.get(short)?.delete(localId);
    if (this.byShortId.get(short)?.size === 0) this.byShortId.delete(short);
    this.reported.delete(localId);
    this.show(localId, undefined);
    this.unconfirmed.delete(localId);
  }

  /** Gives the sessions whose label has changed, though they did not, since this was last called. */
  takeRelabelled(): Session[] {
    const sessions = [...this.relabelled].flatMap((localId) => this.sessions.get(localId) ?? []);
    this.relabelled.clear();
    return sessions;
  }

  /** Call this after a change in something that every session shows, such as the owner or being online. */
  presentAll(): Session[] {
    for (const localId of this.ids) this.present(localId);
    return [...this.sessions.values()];
  }

  present(localId: string): Session {
    const { request: _request, ...local } = this.reported.get(localId)!;
    const isOffline = !this.isOnline && local.status !== 'ended';
    const session: Session = {
      id: sessionId(this.name, localId),
      handle: sessionId(this.name, this.distinctPartOf(localId)),
      host: this.name,
      owner: this.enrolled.owner,
      project: projectName(local.projectPath ?? local.cwd),
      ...local,
      name: this.names.get(localId) ?? local.name,
      // What stops a running worker would stop a remedy for anything else too.
      problem: (local.worker && local.problem) || this.problems.get(localId) || local.problem,
      status: isOffline ? 'offline' : local.status,
      lastSeenAt: this.isOnline ? undefined : (this.report.lastSeenAt ?? local.updatedAt),
    };
    const isCopy = local.status === 'ended' && this.everywhere.isLiveElsewhere(this.name, local);
    this.show(localId, isCopy ? undefined : session);
    session.needsId = this.nameIndex.needOf(session);
    this.relabelled.delete(localId);
    return session;
  }

  private show(localId: string, session: Session | undefined): void {
    const affected = this.nameIndex.note(localId, this.sessions.get(localId), session);
    if (session) this.sessions.set(localId, session);
    else this.sessions.delete(localId);
    for (const otherId of affected) {
      const other = this.sessions.get(otherId)!;
      const needsId = this.nameIndex.needOf(other);
      if (needsId === other.needsId) continue;
      this.sessions.set(otherId, { ...other, needsId });
      this.relabelled.add(otherId);
    }
  }

  /** Two ids can share a short form by chance. More of them were not made at random, and are given whole. */
  private distinctPartOf(localId: string): string {
    const sharing = this.byShortId.get(shortId(localId))!;
    if (sharing.size === 1) return shortId(localId);
    if (sharing.size > 2) return localId;
    const [one, other] = [...sharing].map((each) => shortId(each, LONG_HANDLE_CHARS));
    return one === other ? localId : shortId(localId, LONG_HANDLE_CHARS);
  }
}
