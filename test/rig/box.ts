import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { processes } from '#processes';
import { Account } from './account.js';
import { ClaudeWorker, installClaude, type ClaudeOptions } from './claude-worker.js';
import type { Daemon } from './daemon.js';
import { TranscriptWriter } from './transcript-writer.js';

export interface StandIn {
  readonly id: string;
  readonly localId: string;
  readonly process: Daemon;
  readonly transcript: TranscriptWriter;
  /** Rewrites its registry file. */
  readonly register: (fields: object) => void;
}

/** A dev box: an account with its own tmux servers, Claude Code, and a host-agent. */
export class Box extends Account {
  agent!: Daemon;
  private readonly servers = new Set<string>();

  constructor(
    readonly name: string,
    modelUrl: string,
    folder = name,
  ) {
    super(folder);
    installClaude(this, modelUrl);
  }

  get claudeFolder(): string {
    return this.env.CLAUDE_CONFIG_DIR ?? join(this.home, '.claude');
  }

  async startAgent(...args: string[]): Promise<void> {
    this.agent = this.start(['host', ...args]);
    await this.agent.printed(/Connected to/);
  }

  project(name: string): string {
    const folder = join(this.home, 'work', name);
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  git(folder: string, ...args: string[]): string {
    const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
    return execFileSync('git', [...author, ...args], {
      cwd: folder,
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }

  /** `socket` is a path; by default it is the account's own default server. */
  tmux(args: string[], socket = this.defaultSocket): string {
    this.servers.add(socket);
    return execFileSync('tmux', ['-u', '-S', socket, ...args], {
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  }

  claude(options: ClaudeOptions = {}): Promise<ClaudeWorker> {
    return ClaudeWorker.start(this, options);
  }

  /** A live session with no agent behind it: an idle process, a registry file and a transcript. */
  async standIn(project: string, fields: object = {}, otherPid?: number): Promise<StandIn> {
    const cwd = this.project(project);
    const transcript = new TranscriptWriter(this.claudeFolder, cwd);
    const process = this.spawn('cat', []);
    const pid = otherPid ?? process.pid;
    const procStart = (await processes.inspect([pid])).get(pid)!.start;
    const { sessionId } = transcript;
    const entry = {
      pid,
      sessionId,
      cwd,
      procStart,
      startedAt: Date.now(),
      entrypoint: 'cli',
      status: 'idle',
    };
    const register = (changes: object): void => {
      const content = JSON.stringify({ ...entry, updatedAt: Date.now(), ...fields, ...changes });
      this.write(join(this.claudeFolder.slice(this.home.length), `sessions/${pid}.json`), content);
    };
    register({});
    return { id: `${this.name}:${sessionId}`, localId: sessionId, process, transcript, register };
  }

  override async close(): Promise<void> {
    await super.close();
    const spare = join(dirname(this.defaultSocket), 'agentmesh');
    for (const socket of new Set([this.defaultSocket, spare, ...this.servers])) {
      try {
        this.tmux(['kill-server'], socket);
      } catch {
        // That server never started, or has already ended.
      }
    }
  }

  private get defaultSocket(): string {
    const folder = join(this.home, `tmux-${process.getuid!()}`);
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return join(folder, 'default');
  }
}
