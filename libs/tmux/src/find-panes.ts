import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import QuickLRU from 'quick-lru';
import { processes, workerId, type ProcessInfo } from '#processes';
import { Pane, PASTE_USAGE, pasteFlagsIn } from './pane.js';
import { tmux } from './tmux.js';

/** A process never moves to another pane, so tmux is asked once for each worker. */
const panes = new QuickLRU<string, Pane | undefined>({ maxSize: 10_000 });

/** Returns nothing until `learnPanes` has been given this worker. */
export function paneOf(worker: ProcessInfo): Pane | undefined {
  return panes.get(workerId(worker));
}

/**
 * Looks for each worker's pane on all of this user's servers. A pane counts only if it is the
 * process's own terminal: `TMUX_PANE` is inherited by editors and nested terminals.
 */
export async function learnPanes(workers: readonly ProcessInfo[]): Promise<void> {
  const unknown = workers.filter(
    (each) => each.terminal !== undefined && !panes.has(workerId(each)),
  );
  if (unknown.length === 0) return;
  const sockets = new Set([...namedSockets(), ...unknown.flatMap(inheritedSocket)]);
  const byTerminal = new Map((await Promise.all([...sockets].map(panesOf))).flat());
  // Another caller may have found the pane meanwhile, and be using that object as a key.
  for (const worker of unknown)
    panes.set(workerId(worker), paneOf(worker) ?? byTerminal.get(worker.terminal));
}

/** Returns the default server and those started with `-L`. */
function namedSockets(): string[] {
  const folder = join(process.env.TMUX_TMPDIR || '/tmp', `tmux-${process.getuid?.()}`);
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

/** A server started with `-S` can be anywhere. */
function inheritedSocket({ pid }: ProcessInfo): string[] {
  const socket = processes.launch(pid)?.env.TMUX?.replace(/,\d+,-?\d+$/, '');
  return socket ? [socket] : [];
}

async function panesOf(socket: string): Promise<[number | undefined, Pane][]> {
  const format = '#{pane_dead} #{pane_id} #{pane_tty}';
  // A socket that outlived its server, or a machine without tmux, simply has no panes.
  const listing = await tmux(socket, [['list-panes', '-a', '-F', format], PASTE_USAGE]).catch(
    () => '',
  );
  const pasteFlags = pasteFlagsIn(listing);
  return [...listing.matchAll(/^0 (%\d+) (.+)$/gm)].map(([, id, tty]) => [
    statSync(tty!, { throwIfNoEntry: false })?.rdev,
    new Pane(socket, id!, pasteFlags),
  ]);
}
