import { Pane, PASTE_USAGE, pasteFlagsIn } from './pane.js';
import { tmux } from './tmux.js';

const NOTE = '@agentmesh';
const SIZE = ['-x', '120', '-y', '50'];
const FORMAT = `#{pane_id}\t#{pane_pid}\t#{session_name}\t#{socket_path}\t#{${NOTE}}`;

/**
 * This is a pane that agentmesh opened, on the user's usual server. Until it is released it
 * outlives its program, so that a failed start can be read, and it keeps a note by which it is
 * found again.
 */
export class OwnPane extends Pane {
  readonly pid: number;
  readonly sessionName: string;
  readonly note: string;

  private constructor(line: string, pasteFlags: string[]) {
    const [id, pid, sessionName, socket, note] = line.split('\t');
    super(socket!, id!, pasteFlags);
    this.pid = Number(pid);
    this.sessionName = sessionName!;
    this.note = Buffer.from(note ?? '', 'base64url').toString();
  }

  /** `name` may hold only letters, digits and dashes, and `command` is run without a shell. */
  static async open(
    name: string,
    command: string[],
    note: string,
    socket?: string,
  ): Promise<OwnPane> {
    const target = ['-t', `=${name}:`];
    const output = await tmux(socket, [
      ['new-session', '-d', '-s', name, ...SIZE, ...command],
      // Version 3.2 ignores that size. Resizing pins it, so the window is then freed to follow a client.
      ['resize-window', ...target, ...SIZE],
      ['set-option', '-wu', ...target, 'window-size'],
      ['set-option', '-p', ...target, 'remain-on-exit', 'on'],
      ['set-option', '-p', ...target, NOTE, Buffer.from(note).toString('base64url')],
      ['display-message', '-p', ...target, FORMAT],
      PASTE_USAGE,
    ]);
    return new OwnPane(output.split('\n')[0]!, pasteFlagsIn(output));
  }

  static async unreleased(): Promise<OwnPane[]> {
    const listing = await tmux(undefined, [['list-panes', '-a', '-F', FORMAT], PASTE_USAGE]).catch(
      () => '',
    );
    return listing
      .split('\n')
      .filter((line) => line.split('\t')[4])
      .map((line) => new OwnPane(line, pasteFlagsIn(listing)));
  }

  /** From now on it closes when its program ends. */
  async release(): Promise<void> {
    await tmux(this.socket, [
      ['set-option', '-p', '-t', this.id, 'remain-on-exit', 'off'],
      ['set-option', '-pu', '-t', this.id, NOTE],
    ]);
  }

  /** Closes the pane, and returns the last output of its program. */
  async close(): Promise<string> {
    const commands = [
      ['capture-pane', '-pJ', '-S', '-50', '-t', this.id],
      ['kill-pane', '-t', this.id],
    ];
    return (await tmux(this.socket, commands).catch(() => ''))
      .replace(/^Pane is dead.*$/m, '')
      .trim();
  }
}
