import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { processes, type ProcessInfo } from '#processes';
import { Pane, PASTE_USAGE, pasteFlagsIn } from './pane.js';
import { tmux } from './tmux.js';

/**
 * Returns the pane that each process runs in, by pid, on any of this user's servers. A pane counts
 * only if it is the process's own terminal: `TMUX_PANE` is inherited by editors and nested
 * terminals.
 */
export async function findPanes(workers: readonly ProcessInfo[]): Promise<Map<number, Pane>> {
  const found = new Map<number, Pane>();
  const withTerminal = workers.filter(({ terminal }) => terminal !== undefined);
  if (withTerminal.length === 0) return found;

  const sockets = new Set([...namedSockets(), ...withTerminal.flatMap(inheritedSocket)]);
  const byTerminal = new Map((await Promise.all([...sockets].map(panesOf))).flat());
  for (const { pid, terminal } of withTerminal) {
    const pane = byTerminal.get(terminal);
    if (pane) found.set(pid, pane);
  }
  return found;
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
