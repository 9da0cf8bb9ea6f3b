import QuickLRU from 'quick-lru';
import { workerId, type ProcessInfo } from '#processes';
import { findPanes, type Pane } from '#tmux';

/** A process never moves to another pane, so tmux is asked once for each worker. */
export class PaneIndex {
  private readonly panes = new QuickLRU<string, Pane | undefined>({ maxSize: 10_000 });

  of(worker: ProcessInfo): Pane | undefined {
    return this.panes.get(workerId(worker));
  }

  async learn(workers: ProcessInfo[]): Promise<void> {
    const unknown = workers.filter((worker) => !this.panes.has(workerId(worker)));
    const found = await findPanes(unknown);
    for (const worker of unknown) this.panes.set(workerId(worker), found.get(worker.pid));
  }
}
