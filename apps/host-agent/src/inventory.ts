import { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { AgentAdapter, AgentSession, SessionSource } from '#agents';
import type { LocalSession } from '#protocol';
import { Refusal } from '#text';
import type { Pane } from '#tmux';
import { log } from './log.js';
import { Obstacles } from './obstacles.js';
import { PaneIndex, workerId } from './pane-index.js';
import type { Policy } from './policy.js';

const SWEEP_MS = 2000;
/** A small history is worth waiting for, so that the hub's first picture is the whole one. */
const HISTORY_WAIT_MS = 100;

interface Agent {
  readonly adapter: AgentAdapter;
  readonly source: SessionSource;
}

export interface Located extends Agent {
  readonly session: AgentSession;
  readonly pane?: Pane;
}

/** Every session of every agent that the policy lets this host show. */
export class Inventory extends EventEmitter<{ changed: [localId: string]; policy: [] }> {
  readonly obstacles = new Obstacles((localId) => this.emit('changed', localId));
  /** Resolves once ended sessions are known too. */
  complete: Promise<unknown> = Promise.resolve();
  private readonly agents: Agent[];
  private readonly agentOf = new Map<string, Agent>();
  private readonly panes = new PaneIndex();
  private readonly changed = new Set<string>();
  private announcing?: Promise<void>;
  private sweeper?: NodeJS.Timeout;

  constructor(
    adapters: readonly AgentAdapter[],
    private readonly policy: Policy,
  ) {
    super();
    this.agents = adapters.map((adapter) => {
      const agent: Agent = {
        adapter,
        source: adapter.sessions({
          changed: (localId) => this.noteChange(agent, localId),
          failed: (error) => log.failure(`Reading ${adapter.name} sessions`, error),
        }),
      };
      return agent;
    });
  }

  async start(): Promise<void> {
    const started = await this.eachSource((source) => source.start());
    this.complete = Promise.all(started.map(({ complete }) => complete));
    await Promise.race([this.complete, delay(HISTORY_WAIT_MS)]);
    await this.announcing;
    this.scheduleSweep(this.policy.settings);
  }

  ids(): string[] {
    return [...this.agentOf.keys()];
  }

  /** As the hub is told it; nothing if the session is gone or excluded. */
  describe(localId: string): LocalSession | undefined {
    const located = this.find(localId);
    if (!located) return undefined;
    const { process, embedded, movedTo: _movedTo, ...summary } = located.session;
    const canType = located.pane && located.adapter.typing;
    return {
      ...summary,
      agent: located.adapter.name,
      control:
        this.policy.mode === 'read-only' || embedded ? 'none' : canType ? 'tmux' : 'takeover',
      worker: process && workerId(process),
      obstacle: this.obstacles.of(localId),
    };
  }

  find(localId: string): Located | undefined {
    const agent = this.agentOf.get(localId);
    const session = agent?.source.get(localId);
    if (!agent || !session) return undefined;
    const { cwd, movedTo, process, embedded } = session;
    if (this.policy.excludes(cwd) || (movedTo && this.policy.excludes(movedTo))) return undefined;
    return { ...agent, session, pane: process && !embedded ? this.panes.of(process) : undefined };
  }

  locate(localId: string): Located {
    const located = this.find(localId);
    if (!located) throw new Refusal('session-gone');
    return located;
  }

  /** Like `locate`, but from the agent's files and the process table as they are this instant. */
  async recheck(localId: string): Promise<Located> {
    await this.agentOf.get(localId)?.source.recheck(localId);
    return this.locate(localId);
  }

  stop(): void {
    clearTimeout(this.sweeper);
    this.sweeper = undefined;
    for (const { source } of this.agents) source.stop();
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
      await this.panes
        .learn([...sessions.values()].flatMap((session) => session?.process ?? []))
        .catch((error: unknown) => log.failure('Looking for tmux panes', error));
      for (const [localId, session] of sessions) {
        if (!session && !this.changed.has(localId)) this.agentOf.delete(localId);
        this.obstacles.noteStatus(localId, session?.status);
        this.emit('changed', localId);
      }
    }
    this.announcing = undefined;
  }

  private scheduleSweep(applied: Policy['settings']): void {
    const sweep = async (): Promise<void> => {
      await this.eachSource((source) => source.sweep());
      await this.obstacles.sweep();
      const { settings } = this.policy;
      if (settings !== applied) this.emit('policy');
      if (this.sweeper) this.scheduleSweep(settings);
    };
    this.sweeper = setTimeout(() => void sweep(), SWEEP_MS);
  }

  /** An agent whose files cannot be read affects only itself. */
  private async eachSource<Result>(
    work: (source: SessionSource) => Promise<Result>,
  ): Promise<Result[]> {
    const results = this.agents.map(async ({ adapter, source }) => {
      try {
        return [await work(source)];
      } catch (error) {
        log.failure(`Reading ${adapter.name} sessions`, error);
        return [];
      }
    });
    return (await Promise.all(results)).flat() as Result[];
  }
}
