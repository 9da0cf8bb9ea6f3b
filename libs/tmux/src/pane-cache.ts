import QuickLRU from 'quick-lru';
import { workerId, type ProcessInfo } from '#processes';
import { findPanes } from './find-panes.js';
import type { Pane } from './pane.js';

/** A process never moves to another pane, so tmux is asked once for each worker. */
const panes = new QuickLRU<string, Pane | undefined>({ maxSize: 10_000 });

/** Returns nothing until `learnPanes` has been given this worker. */
export function paneOf(worker: ProcessInfo): Pane | undefined {
  return panes.get(workerId(worker));
}

export async function learnPanes(workers: readonly ProcessInfo[]): Promise<void> {
  const unknown = workers.filter((worker) => !panes.has(workerId(worker)));
  const found = await findPanes(unknown);
  // Another caller may have found the pane meanwhile, and be using that object as a key.
  for (const worker of unknown)
    panes.set(workerId(worker), paneOf(worker) ?? found.get(worker.pid));
}
