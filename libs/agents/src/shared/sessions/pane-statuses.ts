import pLimit from 'p-limit';
import type { ProcessInfo } from '#processes';
import type { Status } from '#protocol';
import { learnPanes, Pane, paneOf, type Screen } from '#tmux';

/** The pane is painted a little after the transcript is written. */
const SETTLE_MS = 150;
const UNSETTLED_MS = 5000;

/** This tracks statuses that only a pane shows. An idle worker's is left until its transcript changes. */
export class PaneStatuses {
  private readonly statuses = new Map<string, Status>();
  private readonly retries = new Map<string, string>();
  private readonly dirtySince = new Map<string, number>();
  private isSettling = false;
  private readonly oneAtATime = pLimit(1);

  constructor(
    private readonly read: (screen: Screen) => Status | undefined,
    private readonly processOf: (localId: string) => ProcessInfo | undefined,
    private readonly changed: (localId: string) => void,
    private readonly readRetry?: (screen: Screen) => string | undefined,
  ) {}

  of(localId: string): Status | undefined {
    return this.statuses.get(localId);
  }

  retryOf(localId: string): string | undefined {
    return this.retries.get(localId);
  }

  markDirty(localId: string): void {
    if (!this.processOf(localId)) {
      this.retries.delete(localId);
      return void this.statuses.delete(localId);
    }
    this.dirtySince.set(localId, Date.now());
    if (this.isSettling) return;
    this.isSettling = true;
    setTimeout(() => {
      this.isSettling = false;
      this.refresh([...this.dirtySince.keys()]).catch(() => {});
    }, SETTLE_MS).unref();
  }

  sweep(working: string[]): Promise<void> {
    for (const [localId, at] of this.dirtySince)
      if (Date.now() - at > UNSETTLED_MS) this.dirtySince.delete(localId);
    return this.refresh([...new Set([...working, ...this.dirtySince.keys()])]);
  }

  /** Refreshes run one at a time, so that an earlier one cannot overwrite a later one. */
  refresh(ids: string[]): Promise<void> {
    return this.oneAtATime(() => this.capture(ids));
  }

  private async capture(ids: string[]): Promise<void> {
    const workers = ids.flatMap((localId) => this.processOf(localId) ?? []);
    await learnPanes(workers);
    const captures = await Pane.captureAll(workers.flatMap((worker) => paneOf(worker) ?? []));

    for (const localId of ids) {
      const worker = this.processOf(localId);
      const pane = worker?.foreground && paneOf(worker);
      const screen = pane && captures.get(pane)?.screen;
      const status = (screen && this.read(screen)) || undefined;
      const retry = (screen && this.readRetry?.(screen)) || undefined;
      if (status === this.statuses.get(localId) && retry === this.retries.get(localId)) continue;
      if (retry) this.retries.set(localId, retry);
      else this.retries.delete(localId);
      if (status) this.statuses.set(localId, status);
      else this.statuses.delete(localId);
      this.dirtySince.set(localId, Date.now());
      this.changed(localId);
    }
  }
}
