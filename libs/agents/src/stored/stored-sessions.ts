import { basename } from 'node:path';
import { phrase } from '#phrases';
import type { Message, Phrase, Status } from '#protocol';
import { snippet } from '#text';
import type { Screen } from '#tmux';
import type {
  AgentSession,
  OpenRequest,
  SessionListener,
  SessionSource,
  Transcript,
} from '../adapter.js';
import { workIn, type Summary } from '../jsonl/summary.js';
import type { Worker } from '../registry.js';
import { Dialogs, type Dialog } from './dialogs.js';
import { PaneStatuses } from './pane-statuses.js';
import type { Store, Workers } from './store.js';
import { Strays } from './strays.js';

export interface StoredAgent {
  readonly store: (listener: SessionListener) => Store;
  readonly workers: (listener: SessionListener) => Workers;
  /** Matches the command line of the agent's processes, its words joined by spaces. */
  readonly command?: RegExp;
  /** Why a worker with no terminal cannot be driven, if a program is not the reason. */
  readonly withoutTerminal?: (worker: Worker) => Phrase | undefined;
  /** Needed if a pane is all that tells the status. Gives nothing for a screen that does not. */
  readonly statusOn?: (screen: Screen) => Status | undefined;
  readonly dialogOn?: (screen: Screen) => Dialog | undefined;
  /** Whether this tool result says that its call was refused. */
  readonly isRefusal?: (result: Message) => boolean;
}

/** The sessions of an agent that runs in a terminal: its store, joined with the evidence of its workers. */
export class StoredSessions implements SessionSource {
  private readonly store: Store;
  private readonly workers: Workers;
  private readonly strays?: Strays;
  private readonly panes?: PaneStatuses;
  private readonly dialogs: Dialogs;
  private readonly known = new Set<string>();
  private readonly live = new Set<string>();

  constructor(
    private readonly agent: StoredAgent,
    { changed, failed }: SessionListener,
  ) {
    const noticed = (localId: string): void => {
      this.known.add(localId);
      if (this.workers.worker(localId)) this.live.add(localId);
      else this.live.delete(localId);
      this.panes?.stir(localId);
      changed(localId);
    };
    this.store = agent.store({ changed: noticed, failed });
    this.workers = agent.workers({ changed: noticed, failed });
    this.dialogs = new Dialogs(agent.isRefusal ?? (() => false));
    this.panes =
      agent.statusOn &&
      new PaneStatuses(agent.statusOn, (localId) => this.workers.worker(localId)?.process, changed);
    this.strays =
      agent.command &&
      new Strays(agent.command, (cwd) => {
        for (const localId of this.known)
          if (!cwd || this.store.get(localId)?.summary.cwd === cwd) changed(localId);
      });
  }

  async start(): Promise<{ complete: Promise<void> }> {
    this.store.check();
    await this.workers.check();
    await Promise.all([this.checkStrays(), this.sweepPanes()]);
    return { complete: this.store.caughtUp() };
  }

  async sweep(): Promise<void> {
    this.store.check();
    await this.workers.check();
    // A machine that has never run this agent pays nothing for it.
    if (this.known.size > 0) await Promise.all([this.checkStrays(), this.sweepPanes()]);
  }

  get(localId: string): AgentSession | undefined {
    const worker = this.workers.worker(localId);
    const summary = this.store.get(localId)?.summary;
    const cwd = summary?.cwd ?? worker?.entry.cwd;
    if (!cwd || (!worker && !summary?.spokeAt)) return undefined;

    const stray = worker ? undefined : this.strays?.at(cwd);
    // That process may have resumed any session here, but has surely not worked on an older one.
    const isLive = !!worker || (!!stray && summary!.spokeAt! > stray.startedAt);
    const status = isLive ? (this.panes?.of(localId) ?? statusFrom(worker, summary)) : 'ended';
    const hasNoTerminal = isLive && (worker?.process ?? stray)!.terminal === undefined;
    const uncontrolled = stray
      ? phrase('worker-unmatched')
      : worker && hasNoTerminal
        ? this.agent.withoutTerminal?.(worker)
        : undefined;
    return {
      ...workIn(summary, status),
      localId,
      cwd,
      status,
      uncontrolled,
      name: snippet(summary?.title ?? basename(cwd)),
      updatedAt: Math.round(summary?.spokeAt ?? worker!.process.startedAt),
      process: worker?.process,
      embedded: hasNoTerminal,
      headless: (hasNoTerminal && !(worker && uncontrolled)) || undefined,
      contested: this.workers.isContested(localId),
    };
  }

  async recheck(localId: string): Promise<AgentSession | undefined> {
    await this.workers.recheck(localId);
    if (!this.workers.worker(localId)) await this.checkStrays();
    this.store.recheck(localId);
    await this.panes?.look([localId]);
    return this.get(localId);
  }

  transcript(localId: string): Transcript | undefined {
    return this.store.transcript(localId);
  }

  request(localId: string, screen: Screen | undefined): OpenRequest | undefined {
    const dialog = screen && this.agent.dialogOn?.(screen);
    const process = this.workers.worker(localId)?.process;
    if (!dialog || !process?.foreground) return undefined;
    return this.dialogs.request(
      process,
      dialog,
      this.store.get(localId)?.summary ?? {},
      this.transcript(localId),
    );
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

  private async checkStrays(): Promise<void> {
    await this.strays?.check(() =>
      [...this.live].flatMap((localId) => this.workers.worker(localId)?.process ?? []),
    );
  }
}

/** The agent's own word if it gives one. Otherwise a turn lasts until the agent has spoken last. */
function statusFrom(worker: Worker | undefined, summary: Summary | undefined): Status {
  const said = worker?.entry.status;
  if (said === 'busy' || said === 'idle' || said === 'waiting') return said;
  // A turn that an earlier process left unfinished is not this one's.
  const isOwnTurn = (summary?.spokeAt ?? 0) > (worker?.process.startedAt ?? 0);
  return summary?.isWorking && isOwnTurn ? 'busy' : 'idle';
}
