import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { createInterface } from 'node:readline';
import { processes } from '#processes';
import type { Frame } from '#protocol';
import type { Pane } from './pane.js';
import { HYPERLINK } from './screen.js';
import { tmux } from './tmux.js';

/** This allows about thirty frames a second. */
const FRAME_MS = 33;
const GEOMETRY = '#{pane_width} #{pane_height} #{cursor_flag} #{cursor_x} #{cursor_y}';

/**
 * Follows a pane through tmux's control mode. Output only prompts a new capture: whole frames need no
 * replay for a late viewer, can be dropped for a slow one, and carry none of the program's escapes.
 */
export class Mirror extends EventEmitter<{ frame: [Frame]; end: [] }> {
  /** This holds the output of the present command, and the line that will end it. */
  private block?: { lines: string[]; guard: string };
  private geometry?: number[];
  private pause?: NodeJS.Timeout;
  private isStale = false;

  private constructor(
    private readonly client: ChildProcessWithoutNullStreams,
    private readonly paneId: string,
  ) {
    super();
    client.stdin.on('error', () => {});
    client.on('error', () => this.emit('end')).on('close', () => this.emit('end'));
    createInterface({ input: client.stdout }).on('line', (line) => this.take(line));
  }

  static async open({ socket, id }: Pane): Promise<Mirror> {
    const where = await tmux(socket, [['display-message', '-p', '-t', id, '#{session_id} #{pid}']]);
    const [session = '', server] = where.trim().split(' ');
    // A client of 3.6 or later can give an earlier server commands, but cannot attach to it.
    const client = (await processes.programOf(Number(server), 'tmux')) ?? 'tmux';
    // Attaching to the pane would select it, and without -E the session would take our environment.
    const attach = ['attach-session', '-E', '-f', 'ignore-size', '-t', session];
    return new Mirror(spawn(client, ['-u', '-S', socket, '-C', ...attach], { argv0: 'tmux' }), id);
  }

  refresh(): void {
    this.isStale = true;
    if (this.pause) return;
    this.isStale = false;
    this.client.stdin.write(
      `display-message -p -t ${this.paneId} '${GEOMETRY}'\ncapture-pane -p -e -t ${this.paneId}\n`,
    );
    this.pause = setTimeout(() => {
      this.pause = undefined;
      if (this.isStale) this.refresh();
    }, FRAME_MS);
  }

  close(): void {
    clearTimeout(this.pause);
    this.client.stdin.end();
  }

  private take(line: string): void {
    if (!this.block) {
      if (line.startsWith('%begin '))
        this.block = { lines: [], guard: line.slice('%begin '.length) };
      else if (
        line.startsWith(`%output ${this.paneId} `) ||
        /^%(layout-change|session-changed)/.test(line)
      )
        this.refresh();
    } else if (line === `%error ${this.block.guard}`) {
      this.close();
    } else if (line === `%end ${this.block.guard}`) {
      this.takeReply(this.block.lines);
      this.block = undefined;
    } else {
      this.block.lines.push(line);
    }
  }

  /** Replies come in pairs: the geometry, and then the rows. */
  private takeReply(lines: string[]): void {
    if (!this.geometry) {
      this.geometry = lines[0]?.split(' ').map(Number);
      return;
    }
    const [columns = 80, rows = 24, hasCursor, x = 0, y = 0] = this.geometry;
    this.geometry = undefined;
    this.emit('frame', {
      ansi: lines.join('\n').replace(HYPERLINK, ''),
      columns,
      rows,
      cursor: hasCursor ? [x, y] : undefined,
    });
  }
}
