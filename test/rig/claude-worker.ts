import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { processes } from '#processes';
import type { Box } from './box.js';
import { ROOT } from './sandbox.js';
import { until } from './until.js';

const VERSIONS = {
  '2.1.358': { command: 'claude', npmName: 'claude-code' },
  '2.1.150': { command: 'claude-older', npmName: 'claude-code-older' },
};
export type ClaudeVersion = keyof typeof VERSIONS;

export interface ClaudeOptions {
  project?: string;
  version?: ClaudeVersion;
  flags?: string;
  /** Goes before the command, as typed: variables, or a wrapper. */
  before?: string;
  socket?: string;
  /** Runs where the host-agent can find no pane, while the test can still see and type. */
  isInPlainTerminal?: boolean;
}

interface RegistryFile {
  pid: number;
  sessionId: string;
  cwd: string;
  status?: string;
}

interface TranscriptLine {
  type: string;
  isMeta?: boolean;
  isCompactSummary?: boolean;
  message?: { content: unknown };
}

const MADE_UP_KEY = 'sk-ant-made-up-for-the-scripted-model';

export function installClaude(box: Box, modelUrl: string): void {
  for (const { command, npmName } of Object.values(VERSIONS)) {
    const wrapper = createRequire(join(ROOT, 'test/agents/node_modules', npmName, 'package.json'));
    const native = wrapper.resolve(
      `@anthropic-ai/claude-code-${process.platform}-${process.arch}/package.json`,
    );
    symlinkSync(join(dirname(native), 'claude'), join(box.home, 'bin', command));
  }
  Object.assign(box.env, {
    ANTHROPIC_BASE_URL: modelUrl,
    ANTHROPIC_API_KEY: MADE_UP_KEY,
    DISABLE_AUTOUPDATER: '1',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  });
  const state = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [MADE_UP_KEY.slice(-20)] },
    projects: { [join(box.home, 'work')]: { hasTrustDialogAccepted: true } },
  };
  box.write('.claude.json', JSON.stringify(state));
}

/** A real Claude Code, started by hand from a shell in tmux. It is observed without agentmesh. */
export class ClaudeWorker {
  pid = 0;
  localId = '';

  private constructor(
    private readonly box: Box,
    readonly pane: string,
    readonly cwd: string,
    private readonly socket?: string,
  ) {}

  static async start(box: Box, options: ClaudeOptions): Promise<ClaudeWorker> {
    const { project = 'api', version = '2.1.358', flags = '--permission-mode default' } = options;
    const socket = options.isInPlainTerminal ? join(box.home, 'plain-terminal') : options.socket;
    const before = `${options.isInPlainTerminal ? 'unset TMUX TMUX_PANE;' : ''} ${options.before ?? ''}`;
    const cwd = box.project(project);
    const create = [
      'new-session',
      '-dP',
      '-F',
      '#{pane_id} #{pane_pid}',
      '-x',
      '100',
      '-y',
      '30',
      '-c',
      cwd,
    ];
    const [pane, shell] = box
      .tmux([...create, 'bash', '--noprofile', '--norc'], socket)
      .trim()
      .split(' ');
    const worker = new ClaudeWorker(box, pane!, cwd, socket);
    worker.keys(`${before} ${VERSIONS[version].command} ${flags}`, 'Enter');

    const entry = await worker.until(async () => {
      for (const each of registryOf(box))
        if (each.status && (await descends(each.pid, Number(shell)))) return each;
      return undefined;
    });
    Object.assign(worker, { pid: entry.pid, localId: entry.sessionId });
    await worker.shows(/❯|^\$\s*$/m);
    return worker;
  }

  /** The worker that agentmesh started for this session. */
  static async startedFor(box: Box, id: string): Promise<ClaudeWorker> {
    const localId = id.slice(box.name.length + 1);
    const { pid, cwd } = await until(() =>
      registryOf(box).find(({ sessionId }) => sessionId === localId),
    );
    const pane = new RegExp(`^${pid} (.*)`, 'm').exec(
      box.tmux(['list-panes', '-a', '-F', '#{pane_pid} #{pane_id}']),
    );
    return Object.assign(new ClaudeWorker(box, pane![1]!, cwd), { pid, localId });
  }

  /** As it was at the start, even after `/clear`. */
  get id(): string {
    return `${this.box.name}:${this.localId}`;
  }

  get registry(): RegistryFile | undefined {
    return registryOf(this.box).find(({ pid }) => pid === this.pid);
  }

  get transcriptPath(): string | undefined {
    const projects = join(this.box.claudeFolder, 'projects');
    const folders = existsSync(projects) ? readdirSync(projects) : [];
    return folders
      .map((folder) => join(projects, folder, `${this.localId}.jsonl`))
      .find(existsSync);
  }

  private get records(): TranscriptLine[] {
    const lines = this.transcriptPath
      ? readFileSync(this.transcriptPath, 'utf8').split('\n').slice(0, -1)
      : [];
    return lines.map((line) => JSON.parse(line) as TranscriptLine);
  }

  /** Every message that the transcript records as typed. */
  get prompts(): string[] {
    return this.records
      .filter(
        ({ type, isMeta, isCompactSummary }) => type === 'user' && !isMeta && !isCompactSummary,
      )
      .flatMap(({ message }) =>
        typeof message?.content === 'string' ? [message.content.trim()] : [],
      );
  }

  private get hasReplied(): boolean {
    const said = this.records.filter(({ type }) => type === 'user' || type === 'assistant');
    // A quick answer to the first prompt may be written before that prompt.
    const late = said[0]?.type === 'assistant' && said.find(({ type }) => type === 'user');
    const last = said.findLast((record) => record !== late);
    return (
      last?.type === 'assistant' && !JSON.stringify(last.message).includes('"type":"tool_use"')
    );
  }

  get screen(): string {
    return this.tmux('capture-pane', '-p');
  }

  tmux(command: string, ...args: string[]): string {
    return this.box.tmux([command, '-t', this.pane, ...args], this.socket);
  }

  keys(...keys: string[]): void {
    this.tmux('send-keys', ...keys);
  }

  /** Types at the desk, without sending. */
  async type(text: string): Promise<void> {
    this.keys('-l', text);
    await this.until(() => this.screen.replace(/\s/g, '').includes(text.replace(/\s/g, '')));
  }

  /** Types at the desk and sends. */
  async enter(text: string): Promise<void> {
    await this.type(text);
    this.keys('Enter');
  }

  /** Sends a message at the desk, and waits for the turn to reach that status. */
  async prompt(text: string, status = 'idle'): Promise<void> {
    const earlier = this.prompts.length;
    await this.enter(text);
    await this.until(() => this.prompts.length > earlier);
    // The registry can still say "idle" of the turn before, and says it of this one before the reply is written.
    if (status === 'idle' && !/^[/!]/.test(text)) await this.until(() => this.hasReplied);
    await this.is(status);
  }

  /** A dialog says nothing when it starts to take keys, so this is the one fixed wait in the rig. */
  async answerAtTheDesk(key: string): Promise<void> {
    await this.shows(/❯ 1\. /);
    await delay(1200);
    this.keys(key);
    await this.until(() => this.registry?.status !== 'waiting');
  }

  async is(status: string): Promise<void> {
    await this.until(() => this.registry?.status === status);
  }

  async shows(pattern: RegExp): Promise<void> {
    await this.until(() => pattern.test(this.screen));
  }

  until<Value>(check: () => Value | Promise<Value>): ReturnType<typeof until<Value>> {
    return until(check, { context: () => this.screen });
  }

  /** Claude Code leaves its registry first and writes its last records after, so the process is awaited. */
  async end(): Promise<void> {
    process.kill(this.pid);
    await until(async () => !(await processes.inspect([this.pid])).has(this.pid));
  }

  /** Closes its pane, to free the memory. */
  close(): void {
    this.tmux('kill-pane');
  }
}

function registryOf(box: Box): RegistryFile[] {
  const folder = join(box.claudeFolder, 'sessions');
  return readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')) as RegistryFile);
}

async function descends(pid: number, ancestor: number): Promise<boolean> {
  const parent = (await processes.inspect([pid])).get(pid)?.parent;
  return !!parent && (parent === ancestor || descends(parent, ancestor));
}
