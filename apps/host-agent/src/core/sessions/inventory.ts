import { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { AgentAdapter, AgentSession, SessionSource } from '#agents';
import { Refusal } from '#phrases';
import { learnPanes, paneOf, type Pane } from '#tmux';
import { log } from '../log.js';
import type { Policy } from '../policy/policy.js';

/** A small history is worth waiting for, so that the hub's first picture is the whole one. */
const HISTORY_WAIT_MS = 100;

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
  readonly agents: Agent[] = [];
  private readonly problems = new Map<string, { text: string; at: number }>();
  private readonly agentOf = new Map<string, Agent>();
  private readonly starting = new Map<string, Located>();
  private readonly changed = new Set<string>();
  private announcing?: Promise<void>;

  constructor(
    private readonly adapters: () => readonly AgentAdapter[],
    readonly policy: Policy,
  ) {
    super();
  }

  /** Called again, it starts the agents that the settings have gained since. */
  async start(): Promise<void> {
    const added = this.adapters()
      .filter(({ name }) => !this.agents.some(({ adapter }) => adapter.name === name))
      .map((adapter) => {
        const agent: Agent = {
          adapter,
          source: adapter.sessions({
            changed: (localId) => this.noteChange(agent, localId),
            failed: (error) => this.noteFailure(adapter, error),
          }),
        };
        return agent;
      });
    this.agents.push(...added);
    const historyTimeout = delay(HISTORY_WAIT_MS);
    const started = await this.eachSource((source) => source.start(), added);
    this.complete = Promise.all([this.complete, ...started.map(({ complete }) => complete)]);
    await Promise.race([this.complete, historyTimeout]);
    await this.announced();
  }

  async sweep(): Promise<void> {
    await this.eachSource((source) => source.sweep());
  }

  /** Resolves when every change noticed so far has been announced. */
  async announced(): Promise<void> {
    await this.announcing;
  }

  agent(name: string): Agent {
    const agent = this.agents.find(({ adapter }) => adapter.name === name);
    if (!agent)
      throw new Refusal('agent-unknown', {
        agent: name,
        known: this.agents.map(({ adapter }) => adapter.name).join(', '),
      });
    return agent;
  }

  ids(): string[] {
    return [...this.agentOf.keys()];
  }

  all(): Located[] {
    return this.ids().flatMap((localId) => this.find(localId) ?? []);
  }

  find(localId: string): Located | undefined {
    const agent = this.agentOf.get(localId);
    const session = agent?.source.get(localId);
    if (!session?.process && this.starting.has(localId)) return this.starting.get(localId);
    if (!agent || !session || this.hidden.has(localId)) return undefined;
    const { cwd, movedTo, process, embedded } = session;
    if (this.policy.excludes(cwd) || (movedTo && this.policy.excludes(movedTo))) return undefined;
    return { ...agent, session, pane: process && !embedded ? paneOf(process) : undefined };
  }

  locate(localId: string): Located {
    const located = this.find(localId);
    if (!located) throw new Refusal('session-gone');
    return located;
  }

  /** Works like `locate`, but from the agent's files and the process table as they are this instant. */
  async recheck(localId: string): Promise<Located> {
    await this.agentOf.get(localId)?.source.recheck(localId);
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

  private noteFailure({ name }: AgentAdapter, error: unknown): void {
    this.problems.set(name, {
      text: error instanceof Error ? error.message : String(error),
      at: Date.now(),
    });
    log.failure(`Reading ${name} sessions`, error);
  }

  private noteChange(agent: Agent, localId: string): void {
    this.agentOf.set(localId, agent);
    this.changed.add(localId);
    this.announcing ??= this.announce();
  }

  /** A new worker is announced only once its pane has been looked for, so `control` is right. */
  private async announce(): Promise<void> {
    await Promise.resolve();
    while (this.changed.size > 0) {
      const sessions = new Map(
        [...this.changed].map((id) => [id, this.agentOf.get(id)?.source.get(id)]),
      );
      for (const localId of sessions.keys()) this.changed.delete(localId);
      await learnPanes([...sessions.values()].flatMap((session) => session?.process ?? [])).catch(
        (error: unknown) => log.failure('Looking for tmux panes', error),
      );
      for (const [localId, session] of sessions) {
        if (!session && !this.changed.has(localId) && !this.starting.has(localId))
          this.agentOf.delete(localId);
        log.guard('Announcing a change', () => this.emit('changed', localId));
      }
    }
    this.announcing = undefined;
  }

  /** An agent whose files cannot be read affects only itself. */
  private async eachSource<Result>(
    work: (source: SessionSource) => Promise<Result>,
    agents = this.agents,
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
