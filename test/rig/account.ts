import { execFile, spawn } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Daemon } from './daemon.js';
import { AGENTMESH, AS_MACOS, scratchFolder } from './sandbox.js';

export interface Ran {
  code: number;
  stdout: string;
  stderr: string;
}

type Variables = Record<string, string | undefined>;

/** Stands for one Unix account: a home, and an environment built from nothing. */
export class Account {
  readonly home: string;
  readonly env: Variables;
  private readonly daemons: Daemon[] = [];

  constructor(name: string, env: Variables = {}) {
    this.home = scratchFolder(name);
    const bin = join(this.home, 'bin');
    mkdirSync(bin);
    symlinkSync(process.execPath, join(bin, 'node'));
    symlinkSync(AGENTMESH, join(bin, 'agentmesh'));
    this.env = {
      HOME: this.home,
      TMUX_TMPDIR: this.home,
      TMPDIR: this.home,
      // Only the system's own folders, where no agent of the developer's comes before the rig's.
      PATH: `${bin}:/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin`,
      LANG: 'C.UTF-8',
      SHELL: '/bin/sh',
      ...(process.env.AGENTMESH_TEST_MACOS && AS_MACOS),
      ...env,
    };
    // The system's profile sets a PATH of its own, on which a login shell might find a real agent.
    this.write('.profile', `PATH='${bin}':$PATH\n`);
  }

  /** Gives the whole path. */
  write(path: string, content: string | Buffer, mode?: number): string {
    const file = join(this.home, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, content, { mode });
    return file;
  }

  run(args: string[], { env, input }: { env?: Variables; input?: string } = {}): Promise<Ran> {
    return new Promise((resolve) => {
      const options = { env: { ...this.env, ...env }, cwd: this.home, maxBuffer: Infinity };
      const child = execFile(process.execPath, [AGENTMESH, ...args], options, (_, stdout, stderr) =>
        resolve({ code: child.exitCode ?? -1, stdout, stderr }),
      );
      child.stdin?.on('error', () => {}).end(input);
    });
  }

  /** Runs a command that must succeed. */
  async ok(...args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.run(args);
    if (code !== 0) throw new Error(`agentmesh ${args.join(' ').slice(0, 200)} failed: ${stderr}`);
    return stdout;
  }

  async json<Result>(...args: string[]): Promise<Result> {
    return JSON.parse(await this.ok(...args, '--json')) as Result;
  }

  spawn(command: string, args: string[], env?: Variables): Daemon {
    const daemon = new Daemon(
      spawn(command, args, { env: { ...this.env, ...env }, cwd: this.home }),
    );
    this.daemons.push(daemon);
    return daemon;
  }

  start(args: string[], env?: Variables): Daemon {
    return this.spawn(process.execPath, [AGENTMESH, ...args], env);
  }

  async close(): Promise<void> {
    await Promise.all(this.daemons.map((daemon) => daemon.stop('SIGKILL')));
  }
}
