import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { parseScreen, type Screen } from './screen.js';
import { tmux } from './tmux.js';

export interface Capture {
  readonly screen: Screen;
  /** The device number of the pane's terminal, to compare with a process's. */
  readonly terminal?: number;
  readonly acceptsInput: boolean;
}

export class Pane {
  constructor(
    readonly socket: string,
    /** Always a `%` id: tmux would match a name against windows by prefix. */
    readonly id: string,
  ) {}

  /** What the program shows now, even while somebody scrolls back in copy mode. */
  async capture(): Promise<Capture> {
    const output = await tmux(this.socket, [
      ['display-message', '-p', '-t', this.id, '#{pane_input_off} #{pane_tty}'],
      ['capture-pane', '-p', '-e', '-t', this.id],
    ]);
    const [, inputOff, tty = '', ansi = ''] = /^(\d) ([^\n]*)\n(.*)$/s.exec(output) ?? [];
    return {
      screen: parseScreen(ansi),
      terminal: statSync(tty, { throwIfNoEntry: false })?.rdev,
      acceptsInput: inputOff === '0',
    };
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
        ['paste-buffer', '-d', '-r', '-b', buffer, '-t', this.id],
      ],
      bytes,
    );
  }

  /** Each piece arrives as a bracketed paste of its own. */
  paste(pieces: readonly string[]): Promise<void> {
    return this.write(pieces.map((piece) => `\x1b[200~${piece}\x1b[201~`).join(''));
  }
}
