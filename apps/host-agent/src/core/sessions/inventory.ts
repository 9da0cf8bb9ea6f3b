import { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { AgentAdapter, AgentSession, Environment, SessionSource } from '#agents';
import { Refusal } from '#phrases';
import { learnPanes, paneOf, type Pane } from '#tmux';
import { log } from '../log.js';
import type { Policy } from '../policy/policy.js';
import type { AgentFolders } from './agent-folders.js';
import { Holders } from './holders.js';

/** A small history is worth waiting for, so that the hub's first picture is the whole one. */
const HISTORY_WAIT_MS = 100;

/** Nothing announces a worker that has a folder of its own, so new processes are looked at this often. */
const DISCOVERY_MS = 5000;

const PROBLEM_MS = 3_600_000;

export interface Agent {
  readonly adapter: AgentAdapter;
  readonly source: SessionSource;
}

export interface Located extends Agent {
  readonly session: AgentSession;
  readonly pane?: Pane;
  /** This is true for a worker that was launched here, and that its agent has not registered yet. */
  readonly isStarting?: boolean;
}

/** Holds every session of every agent that the policy lets this host show. */
export class Inventory extends EventEmitter<{ changed: [localId: string] }> {
  /** Resolves once ended sessions are known too. */
  complete: Promise<unknown> = Promise.resolve();
  /** These sessions are never shown. A fork of a worker registers like any session, and must be hidden. */
  readonly hidden = new Set<string>();
  /** An agent is here once for each of its folders. */
  sources: Agent[] = [];
  private readonly problems = new Map<string, { text: string; at: number }>();
  private readonly holders = new Holders<Agent>();
  private readonly starting = new Map<string, Located>();
  private readonly changed = new Set<string>();
  private announcing?: Promise<void>;
  private discoveredAt = 0;

  constructor(
    private readonly adapters: () => readonly AgentAdapter[],
    private readonly folders: AgentFolders,
    readonly policy: Policy,
  ) {
    super();
  }

  /** Each agent is here once, with its usual folder. */
  get agents(): Agent[] {
    return [...new Set(this.sources.map(({ adapter }) => this.agent(adapter.name)))];
  }

  /** Called again, it starts the agents that the settings have gained since. */
  async start(): Promise<void> {
    await this.findFolders();
    await this.add(this.adapters());
  }

  private async add(adapters: readonly AgentAdapter[]): Promise<void> {
    const isStarted = ({ name, storage }: AgentAdapter): boolean =>
      this.sources.some(({ adapter }) => adapter.name === name && adapter.storage === storage);
    const added = adapters
      .filter((adapter) => !isStarted(adapter))
      .map((adapter) => {
        const agent: Agent = {
          adapter,
          source: adapter.sessions({
            changed: (localId) => this.noteChange(agent, localId),
            failed: (error) => this.noteFailure(adapter, error),
            isForeign: (pid) => this.folders.isForeign(pid, adapter),
          }),
        };
        return agent;
      });
    if (added.length === 0) return;
    this.sources.push(...added);
    const historyTimeout = delay(HISTORY_WAIT_MS);
    const started = await this.eachSource((source) => source.start(), added);
    this.complete = Promise.all([this.complete, ...started.map(({ complete }) => complete)]);
    await Promise.race([this.complete, historyTimeout]);
    await this.announced();
  }

  async sweep(): Promise<void> {
    if (performance.now() - this.discoveredAt > DISCOVERY_MS) await this.followFolders();
    await this.eachSource((source) => source.sweep());
  }

  /** Resolves when every change noticed so far has been announced. */
  async announced(): Promise<void> {
    await this.announcing;
  }

  agent(name: string): Agent {
    const agent = this.sources.find(({ adapter }) => adapter.name === name);
    if (!agent)
      throw new Refusal('agent-unknown', {
        agent: name,
        known: this.agents.map(({ adapter }) => adapter.name).join(', '),
      });
    return agent;
  }

  /** Gives the agent as a worker with these variables has it, and reads that folder from now on. */
  async agentWith(name: string, env: Environment, cwd: string): Promise<Agent> {
    const learnt = await this.folders.learn(name, env, cwd);
    if (learnt) await this.add([learnt]);
    return this.sources.find(({ adapter }) => adapter === learnt) ?? this.agent(name);
  }

  holderOf(localId: string): Agent | undefined {
    return this.holders.best(localId);
  }

  ids(): string[] {
    return this.holders.ids();
  }

  all(): Located[] {
    return this.ids().flatMap((localId) => this.find(localId) ?? []);
  }

  find(localId: string): Located | undefined {
    const agent = this.holderOf(localId);
    const session = agent?.source.get(localId);
    if (!session?.process && this.starting.has(localId)) return this.starting.get(localId);
    if (!agent || !session || this.hidden.has(localId)) return undefined;
    const { cwd, movedTo, process, embedded } = session;
    if (this.policy.excludes(cwd) || (movedTo && this.policy.excludes(movedTo))) return undefined;
    const hasRival = session.hasRival || this.holders.hasRivals(localId) || undefined;
    return {
      ...agent,
      session: hasRival ? { ...session, hasRival } : session,
      pane: process && !embedded ? paneOf(process) : undefined,
    };
  }

  locate(localId: string): Located {
    const located = this.find(localId);
    if (!located) throw new Refusal('session-gone');
    return located;
  }

  /** Works like `locate`, but from the agent's files and the process table as they are this instant. */
  async recheck(localId: string): Promise<Located> {
    const holder = this.holderOf(localId);
    await holder?.source.recheck(localId);
    if (holder && !holder.source.get(localId)?.process) {
      // A worker with another folder may have resumed it, if the two share their transcripts.
      await this.followFolders();
      for (const { adapter, source } of this.sources)
        if (adapter.name === holder.adapter.name && source !== holder.source)
          await source.recheck(localId);
    }
    return this.locate(localId);
  }

  /** Shows a worker that its agent does not know of yet; or, given nothing, stops showing it. */
  setStarting(agent: Agent, localId: string, worker?: Pick<Located, 'session' | 'pane'>): void {
    if (worker) this.starting.set(localId, { ...agent, ...worker, isStarting: true });
    else this.starting.delete(localId);
    this.noteChange(agent, localId);
  }

  problemOf(agent: string): string | undefined {
    const { text, at = 0 } = this.problems.get(agent) ?? {};
    return Date.now() - at < PROBLEM_MS ? text : undefined;
  }

  async stop(): Promise<void> {
    await this.eachSource(async (source) => source.stop());
  }

  private async findFolders(): Promise<void> {
    this.discoveredAt = performance.now();
    await this.folders
      .discover()
      .catch((error: unknown) => log.failure("Looking for agents' folders", error));
  }

  private async followFolders(): Promise<void> {
    await this.findFolders();
    const { adapters } = this.folders;
    const gone = this.sources.filter(
      ({ adapter }) => adapter.storage && !adapters.includes(adapter),
    );
    this.sources = this.sources.filter((each) => !gone.includes(each));
    await this.eachSource(async (source) => source.stop(), gone);
    for (const localId of gone.flatMap((agent) => this.holders.withdraw(agent)))
      this.announceSoon(localId);
    await this.add(adapters);
  }

  private noteFailure({ name }: AgentAdapter, error: unknown): void {
    this.problems.set(name, {
      text: error instanceof Error ? error.message : String(error),
      at: Date.now(),
    });
    log.failure(`Reading ${name} sessions`, error);
  }

  private noteChange(agent: Agent, localId: string): void {
    this.holders.add(localId, agent);
    this.announceSoon(localId);
  }

  private announceSoon(localId: string): void {
    this.changed.add(localId);
    this.announcing ??= this.announce();
  }

  /** A new worker is announced only once its pane has been looked for, so `control` is right. */
  private async announce(): Promise<void> {
    await Promise.resolve();
    while (this.changed.size > 0) {
      const sessions = new Map(
        [...this.changed].map((id) => [id, this.holderOf(id)?.source.get(id)]),
      );
      for (const localId of sessions.keys()) this.changed.delete(localId);
      await learnPanes([...sessions.values()].flatMap((session) => session?.process ?? [])).catch(
        (error: unknown) => log.failure('Looking for tmux panes', error),
      );
      for (const [localId, session] of sessions) {
        if (!session && !this.changed.has(localId) && !this.starting.has(localId))
          this.holders.delete(localId);
        log.guard('Announcing a change', () => this.emit('changed', localId));
      }
    }
    this.announcing = undefined;
  }

  /** An agent whose files cannot be read affects only itself. */
  private async eachSource<Result>(
    work: (source: SessionSource) => Promise<Result>,
    agents = this.sources,
  ): Promise<Result[]> {
    const results = agents.map(async ({ adapter, source }) => {
      try {
        return [await work(source)];
      } catch (error) {
        this.noteFailure(adapter, error);
        return [];
      }
    });
    return (await Promise.all(results)).flat() as Result[];
  }
}
