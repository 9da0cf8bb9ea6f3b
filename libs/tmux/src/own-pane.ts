import { shellQuoted } from '#processes';
import { Pane, PASTE_USAGE, pasteFlagsIn } from './pane.js';
import { tmux } from './tmux.js';

const NOTE = '@agentmesh';
const SIZE = ['-x', '120', '-y', '50'];
/** The user's hooks may print too, so our lines are marked. */
const MARK = 'agentmesh-pane\t';
const FORMAT = `${MARK}#{pane_id}\t#{pane_pid}\t#{socket_path}\t#{exit-unattached}\t#{${NOTE}}\t#{session_name}`;
/** It holds a pane until that gets its program, and ends by itself if that never comes. */
const PLACEHOLDER = ['/bin/sh', '-c', 'sleep 300'];
/** This server reads no tmux.conf. It stands in where the user's own cannot keep a detached session. */
const SPARE_SERVER = 'agentmesh';
const ON_SPARE_SERVER = ['-L', SPARE_SERVER, '-f', '/dev/null'];

/**
 * This is a pane that agentmesh opened, on the user's usual server if it can. Until it is released it
 * outlives its program, so that a failed start can be read, and it keeps a note by which it is
 * found again.
 */
export class OwnPane extends Pane {
  readonly pid: number;
  readonly note: string;
  /** A person types this to see the pane. */
  readonly attachCommand: string;
  hasRun = false;
  private readonly needsClient: boolean;

  private constructor(
    line: string,
    private readonly flags: string[],
  ) {
    const [, id, pid, socket, exitsUnattached, note, sessionName] = line.split('\t');
    super(socket!, id!, flags);
    this.pid = Number(pid);
    this.note = Buffer.from(note ?? '', 'base64url').toString();
    const server = socket!.endsWith(`/${SPARE_SERVER}`) ? `-L ${SPARE_SERVER} ` : '';
    this.attachCommand = `tmux ${server}attach -t ${shellQuoted(sessionName!)}`;
    this.needsClient = exitsUnattached === '1';
  }

  /** Opens a pane that is proven to last, and has no program yet. `name` may hold only letters, digits and dashes. */
  static async reserve(name: string, socket?: string): Promise<OwnPane> {
    try {
      return await OwnPane.create(name, socket, []);
    } catch (error) {
      if (socket) throw error;
      return OwnPane.create(name, undefined, ON_SPARE_SERVER);
    }
  }

  static async unreleased(): Promise<OwnPane[]> {
    const listings = [[], ON_SPARE_SERVER].map((server) =>
      tmux(undefined, [[...server, 'list-panes', '-a', '-F', FORMAT], PASTE_USAGE]).catch(() => ''),
    );
    return (await Promise.all(listings))
      .flatMap((listing) => OwnPane.allIn(listing, pasteFlagsIn(listing)))
      .filter(({ note }) => note);
  }

  private static async create(
    name: string,
    socket: string | undefined,
    server: string[],
  ): Promise<OwnPane> {
    const output = await tmux(socket, [
      [...server, 'new-session', '-dP', '-F', FORMAT, '-s', name, ...SIZE, ...PLACEHOLDER],
      // This must be set before the client leaves, and holds for this session only.
      ['set-option', '-t', `=${name}:`, 'destroy-unattached', 'off'],
      PASTE_USAGE,
    ]);
    const pane = OwnPane.allIn(output, pasteFlagsIn(output))[0]!;
    await OwnPane.prepare(pane).catch(async (error: unknown) => {
      await pane.close();
      throw error;
    });
    return pane;
  }

  /** The pane is named by its id here, since a hook may have added others. */
  private static async prepare(pane: OwnPane): Promise<void> {
    const { id, socket } = pane;
    if (pane.needsClient) throw new Error('The tmux server ends when no client is attached.');
    await tmux(socket, [
      // Version 3.2 ignores that size. Resizing pins it, so the window is then freed to follow a client.
      ['resize-window', '-t', id, ...SIZE],
      ['set-option', '-wu', '-t', id, 'window-size'],
      // The user's own hook might start a failed program again and again, or close its pane unread.
      ['set-hook', '-p', '-t', id, 'pane-died', ''],
    ]);
  }

  private static allIn(output: string, pasteFlags: string[]): OwnPane[] {
    const lines = output.split('\n').filter((line) => line.startsWith(MARK));
    return lines.map((line) => new OwnPane(line, pasteFlags));
  }

  /** Runs `command` without a shell, on a new terminal, and gives the pane as it is then. */
  async run(command: string[], note: string): Promise<OwnPane> {
    const output = await tmux(this.socket, [
      ['set-option', '-p', '-t', this.id, 'remain-on-exit', 'on'],
      ['set-option', '-p', '-t', this.id, NOTE, Buffer.from(note).toString('base64url')],
      ['respawn-pane', '-k', '-t', this.id, ...command],
      ['display-message', '-p', '-t', this.id, FORMAT],
    ]);
    this.hasRun = true;
    return OwnPane.allIn(output, this.flags)[0]!;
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
