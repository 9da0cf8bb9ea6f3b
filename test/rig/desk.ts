import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { AGENTS, type AgentName } from './agents/index.js';
import type { Box } from './box.js';
import { until } from './until.js';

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
  ): Promise<Desk> {
    const socket = where && join(box.home, 'plain-terminal');
    const create = [
      'new-session',
      '-dP',
      '-F',
      '#{pane_id}',
      '-x',
      '100',
      '-y',
      '30',
      '-c',
      box.project('api'),
    ];
    const desk = new Desk(
      box,
      box.tmux([...create, 'bash', '--noprofile', '--norc'], socket).trim(),
      socket,
    );
    desk.keys(`${where ? 'unset TMUX TMUX_PANE; ' : ''}${command}`, 'Enter');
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
    await until(() => pattern.test(this.screen), { timeoutMs: 40_000, context: () => this.screen });
  }

  close(): void {
    this.tmux('kill-pane');
  }

  private tmux(command: string, ...args: string[]): string {
    return this.box.tmux([command, '-t', this.pane, ...args], this.socket);
  }
}
