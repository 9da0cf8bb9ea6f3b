import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { parseScreen, type Screen } from './screen.js';
import { tmux } from './tmux.js';

export interface Capture {
  readonly screen: Screen;
  /** This is the device number of the pane's terminal, to compare with a process's. */
  readonly terminal?: number;
  readonly acceptsInput: boolean;
  readonly columns: number;
  readonly rows: number;
}

/**
 * Makes a server say how it pastes, since the name of a version does not tell for a development
 * build. It is nested because `list-commands` on its own would start a server.
 */
export const PASTE_USAGE = ['if-shell', '-F', '1', 'list-commands paste-buffer'];

/** From 3.7 a paste has its control bytes escaped unless given `-S`, which earlier servers refuse. */
export function pasteFlagsIn(output: string): string[] {
  return /^paste-buffer .*?\[-\w*S/m.test(output) ? ['-S'] : [];
}

export class Pane {
  constructor(
    readonly socket: string,
    /** This is always a `%` id, since tmux would match a name against windows by prefix. */
    readonly id: string,
    private readonly pasteFlags: readonly string[],
  ) {}

  /** This runs tmux once for each server, however many panes there are. A pane that is gone is left out. */
  static async captureAll(panes: readonly Pane[]): Promise<Map<Pane, Capture>> {
    const captures = new Map<Pane, Capture>();
    for (const socket of new Set(panes.map((pane) => pane.socket))) {
      const group = panes.filter((pane) => pane.socket === socket);
      const marker = randomUUID();
      const format = `${marker}#{pane_input_off} #{pane_width} #{pane_height} #{pane_tty}`;
      const commands = group.flatMap(({ id }) => [
        ['display-message', '-p', '-t', id, format],
        ['capture-pane', '-p', '-e', '-t', id],
      ]);
      const outputs = (await tmux(socket, commands).catch(() => '')).split(marker).slice(1);
      for (const [index, output] of outputs.entries())
        captures.set(group[index]!, parseCapture(output));
      // tmux gives up on the whole list at the first pane that is gone.
      if (outputs.length > 0 || group.length === 1) continue;
      for (const pane of group)
        (await Pane.captureAll([pane])).forEach((capture) => captures.set(pane, capture));
    }
    return captures;
  }

  /** Returns what the program shows now, even while somebody scrolls back in copy mode. */
  async capture(): Promise<Capture | undefined> {
    return (await Pane.captureAll([this])).get(this);
  }

  /** Says whether a client is attached to its tmux session. */
  async isAttached(): Promise<boolean> {
    const asked = ['display-message', '-p', '-t', this.id, '#{session_attached}'];
    return Number(await tmux(this.socket, [asked])) > 0;
  }

  /**
   * Writes to the program, leaving copy mode first. A buffer is used for single keys too, because
   * `send-keys` would repeat them in every pane of a window with `synchronize-panes` on.
   */
  async write(bytes: string): Promise<void> {
    const buffer = `agentmesh-${randomUUID()}`;
    await tmux(
      this.socket,
      [
        ['load-buffer', '-b', buffer, '-'],
        ['copy-mode', '-q', '-t', this.id],
        ['paste-buffer', ...this.pasteFlags, '-d', '-r', '-b', buffer, '-t', this.id],
      ],
      bytes,
    );
  }
}

/** Returns what a terminal sends when each piece is pasted on its own. */
export function bracketed(pieces: readonly string[]): string {
  return pieces.map((piece) => `\x1b[200~${piece}\x1b[201~`).join('');
}

function parseCapture(output: string): Capture {
  const [, inputOff, columns, rows, tty = '', ansi = ''] =
    /^(\d) (\d+) (\d+) ([^\n]*)\n(.*)$/s.exec(output) ?? [];
  return {
    screen: parseScreen(ansi),
    terminal: statSync(tty, { throwIfNoEntry: false })?.rdev,
    acceptsInput: inputOff === '0',
    columns: Number(columns),
    rows: Number(rows),
  };
}
