import QuickLRU from 'quick-lru';
import { workerId, type ProcessInfo } from '#processes';
import type { Status } from '#protocol';
import { findPanes, Pane, type Screen } from '#tmux';

/** The pane is painted a little after the transcript is written. */
const SETTLE_MS = 150;
const UNSETTLED_MS = 5000;

/** Statuses known only from a pane. An idle worker's is left alone until its transcript stirs. */
export class PaneStatuses {
  private readonly panes = new QuickLRU<string, Pane | undefined>({ maxSize: 10_000 });
  private readonly statuses = new Map<string, Status>();
  private readonly stirredAt = new Map<string, number>();
  private isSettling = false;
  private looking: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly read: (screen: Screen) => Status | undefined,
    private readonly processOf: (localId: string) => ProcessInfo | undefined,
    private readonly changed: (localId: string) => void,
  ) {}

  of(localId: string): Status | undefined {
    return this.statuses.get(localId);
  }

  stir(localId: string): void {
    if (!this.processOf(localId)) return void this.statuses.delete(localId);
    this.stirredAt.set(localId, Date.now());
    if (this.isSettling) return;
    this.isSettling = true;
    setTimeout(() => {
      this.isSettling = false;
      this.look([...this.stirredAt.keys()]).catch(() => {});
    }, SETTLE_MS).unref();
  }

  sweep(working: string[]): Promise<void> {
    for (const [localId, at] of this.stirredAt)
      if (Date.now() - at > UNSETTLED_MS) this.stirredAt.delete(localId);
    return this.look([...new Set([...working, ...this.stirredAt.keys()])]);
  }

  /** One at a time, so that an earlier look cannot overwrite a later one. */
  look(ids: string[]): Promise<void> {
    const look = this.looking.then(() => this.capture(ids));
    this.looking = look.catch(() => {});
    return look;
  }

  private async capture(ids: string[]): Promise<void> {
    const workers = ids.flatMap((localId) => this.processOf(localId) ?? []);
    const unknown = workers.filter((worker) => !this.panes.has(workerId(worker)));
    const found = await findPanes(unknown);
    for (const worker of unknown) this.panes.set(workerId(worker), found.get(worker.pid));
    const captures = await Pane.captureAll(
      workers.flatMap((worker) => this.panes.get(workerId(worker)) ?? []),
    );

    for (const localId of ids) {
      const worker = this.processOf(localId);
      const pane = worker?.foreground && this.panes.get(workerId(worker));
      const screen = pane && captures.get(pane)?.screen;
      const status = (screen && this.read(screen)) || undefined;
      if (status === this.statuses.get(localId)) continue;
      if (status) this.statuses.set(localId, status);
      else this.statuses.delete(localId);
      this.stirredAt.set(localId, Date.now());
      this.changed(localId);
    }
  }
}
