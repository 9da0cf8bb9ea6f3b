import { basename } from 'node:path';
import { phrase } from '#phrases';
import type { Status } from '#protocol';
import { snippet } from '#text';
import type { Screen } from '#tmux';
import type {
  AgentSession,
  SessionListener,
  SessionSource,
  Transcript,
  Wait,
} from '../../contract/index.js';
import { sessionFieldsFrom, type Summary } from '../jsonl/summary.js';
import { waitIn } from '../workers/pid-files.js';
import { UnmatchedProcesses } from '../workers/unmatched-processes.js';
import type { Worker, Workers } from '../workers/workers.js';
import { PaneStatuses } from './pane-statuses.js';
import type { Store } from './store.js';

export interface StoredAgent {
  readonly store: (listener: SessionListener) => Store;
  readonly workers: (listener: SessionListener) => Workers;
  /** Matches the command line of the agent's processes, as `processes.matching` has it. */
  readonly command?: RegExp;
  /** An agent needs this if only its pane tells the status, which not every screen does. */
  readonly statusOn?: (screen: Screen) => Status | undefined;
  /** Returns the error, if the pane shows that a request is being tried again. */
  readonly retryOn?: (screen: Screen) => string | undefined;
}

/** This joins an agent's store with the evidence of its workers, for an agent that runs in a terminal. */
export class StoredSessions implements SessionSource {
  protected readonly store: Store;
  protected readonly workers: Workers;
  private readonly unmatched?: UnmatchedProcesses;
  private readonly panes?: PaneStatuses;
  private readonly known = new Set<string>();
  private readonly live = new Set<string>();

  constructor(
    protected readonly agent: StoredAgent,
    { changed, failed, isForeign }: SessionListener,
  ) {
    const noticed = (localId: string): void => {
      this.known.add(localId);
      if (this.workers.worker(localId)) this.live.add(localId);
      else this.live.delete(localId);
      this.panes?.markDirty(localId);
      changed(localId);
    };
    this.store = agent.store({ changed: noticed, failed });
    this.workers = agent.workers({ changed: noticed, failed });
    this.panes =
      agent.statusOn &&
      new PaneStatuses(
        agent.statusOn,
        (localId) => this.workers.worker(localId)?.process,
        changed,
        agent.retryOn,
      );
    this.unmatched =
      agent.command &&
      new UnmatchedProcesses(
        agent.command,
        (cwd) => {
          for (const localId of this.known)
            if (!cwd || this.store.get(localId)?.summary.cwd === cwd) changed(localId);
        },
        isForeign,
      );
  }

  async start(): Promise<{ complete: Promise<void> }> {
    this.store.check();
    await this.workers.check();
    await Promise.all([this.checkUnmatched(), this.sweepPanes()]);
    return { complete: this.store.caughtUp() };
  }

  async sweep(): Promise<void> {
    this.store.check([...this.live]);
    await this.workers.check();
    // A machine that has never run this agent pays nothing for it.
    if (this.known.size > 0) await Promise.all([this.checkUnmatched(), this.sweepPanes()]);
  }

  get(localId: string): AgentSession | undefined {
    const worker = this.workers.worker(localId);
    const summary = this.store.get(localId)?.summary;
    const cwd = summary?.cwd ?? worker?.entry.cwd;
    if (!cwd || (!worker && !summary?.spokeAt)) return undefined;

    const unmatched = worker ? undefined : this.unmatched?.at(cwd);
    // That process may have resumed any session here, but has surely not worked on an older one.
    const isLive = !!worker || (!!unmatched && summary!.spokeAt! > unmatched.startedAt);
    const status = isLive ? (this.panes?.of(localId) ?? statusFrom(worker, summary)) : 'ended';
    const hasNoTerminal = isLive && (worker?.process ?? unmatched)!.terminal === undefined;
    const retry = status === 'busy' && this.panes?.retryOf(localId);
    return {
      ...sessionFieldsFrom(summary, status),
      ...(retry && { problem: { kind: 'retrying', text: snippet(retry) } }),
      localId,
      cwd,
      status,
      uncontrolled: unmatched && phrase('worker-unmatched'),
      name: snippet(summary?.title ?? basename(cwd)),
      updatedAt: Math.round(summary?.spokeAt ?? worker!.process.startedAt),
      process: worker?.process,
      embedded: hasNoTerminal,
      headless: hasNoTerminal || undefined,
      hasRival: worker?.hasRival,
    };
  }

  async recheck(localId: string): Promise<void> {
    await this.workers.recheck(localId);
    if (!this.workers.worker(localId)) await this.checkUnmatched();
    this.store.recheck(localId);
    await this.panes?.refresh([localId]);
  }

  transcript(localId: string): Transcript | undefined {
    return this.store.transcript(localId);
  }

  waitOf(localId: string): Wait {
    const worker = this.workers.worker(localId);
    // What a hook last said stays in its file, and is not about a later dialog that only the pane shows.
    const isCurrent = statusFrom(worker, this.store.get(localId)?.summary) === 'waiting';
    return waitIn(isCurrent ? worker?.entry : undefined);
  }

  stop(): void {
    this.workers.stop();
    this.store.stop();
  }

  private async sweepPanes(): Promise<void> {
    await this.panes?.sweep(
      [...this.live].filter((localId) => this.get(localId)?.status !== 'idle'),
    );
  }

  private async checkUnmatched(): Promise<void> {
    await this.unmatched?.check(() =>
      [...this.live].flatMap((localId) => this.workers.worker(localId)?.process ?? []),
    );
  }
}

/** The agent's own status wins. Without one, a turn lasts until the agent has spoken last. */
function statusFrom(worker: Worker | undefined, summary: Summary | undefined): Status {
  const said = worker?.entry.status;
  if (said === 'busy' || said === 'idle' || said === 'waiting') return said;
  // No hook tells of the answer to a question, so it stands until its call has a result.
  const isUnanswered = (summary?.spokeAt ?? 0) <= (worker?.entry.statusUpdatedAt ?? 0);
  if (said === 'asked' && isUnanswered && summary?.openCalls.length) return 'waiting';
  // A turn that an earlier process left unfinished is not this one's.
  const isOwnTurn = (summary?.spokeAt ?? 0) > (worker?.process.startedAt ?? 0);
  return summary?.isWorking && isOwnTurn ? 'busy' : 'idle';
}
