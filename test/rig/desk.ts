import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { AGENTS, type AgentName } from './agents/index.js';
import type { Box } from './box.js';
import { until } from './until.js';

export interface Terminal {
  readonly columns: number;
  readonly rows: number;
  readonly shell: (box: Box) => string[];
}

const BARE_TERMINAL: Terminal = {
  columns: 100,
  rows: 30,
  shell: () => ['bash', '--noprofile', '--norc'],
};

let desks = 0;

/** A terminal in which a person has started an agent by hand. */
export class Desk {
  private constructor(
    private readonly box: Box,
    private readonly pane: string,
    private readonly socket?: string,
  ) {}

  /** A plain terminal is one in which the host-agent can find no pane. */
  static async open(
    box: Box,
    name: AgentName,
    where?: 'plain terminal',
    command = AGENTS[name].command ?? name,
    { columns, rows, shell } = BARE_TERMINAL,
  ): Promise<Desk> {
    const socket = where && join(box.home, 'plain-terminal');
    const size = ['-x', String(columns), '-y', String(rows)];
    const session = `desk-${++desks}`;
    const create = ['new-session', '-dP', '-F', '#{pane_id}', '-s', session, ...size];
    // At a real desk a client is attached, which keeps the session whatever .tmux.conf says.
    const keep = [';', 'set-option', '-t', session, 'destroy-unattached', 'off'];
    const outside = where ? ['env', '-u', 'TMUX', '-u', 'TMUX_PANE'] : [];
    const output = box.tmux(
      [...create, '-c', box.project('api'), ...outside, ...shell(box), ...keep],
      socket,
    );
    const desk = new Desk(box, output.trim(), socket);
    desk.keys(command, 'Enter');
    await desk.shows(AGENTS[name].ready);
    return desk;
  }

  get screen(): string {
    try {
      return this.tmux('capture-pane', '-p');
    } catch {
      return '(closed)';
    }
  }

  keys(...keys: string[]): void {
    this.tmux('send-keys', ...keys);
  }

  async type(text: string): Promise<void> {
    this.keys('-l', text);
    await until(() => this.screen.includes(text), { context: () => this.screen });
    // An Enter that follows fast keys at once is taken for part of a paste, and nothing shows when that ends.
    await delay(300);
  }

  async enter(text: string): Promise<void> {
    await this.type(text);
    this.keys('Enter');
  }

  async shows(pattern: RegExp): Promise<void> {
    await until(() => pattern.test(this.screen), { context: () => this.screen });
  }

  close(): void {
    this.tmux('kill-pane');
  }

  private tmux(command: string, ...args: string[]): string {
    return this.box.tmux([command, '-t', this.pane, ...args], this.socket);
  }
}
