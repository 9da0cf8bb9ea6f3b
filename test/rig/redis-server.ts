import { execFileSync, spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Daemon } from './daemon.js';
import { freePort, scratchFolder } from './sandbox.js';

/** A real Redis of the test's own, which keeps nothing when it stops. */
export class RedisServer {
  private daemon?: Daemon;

  private constructor(
    readonly port: number,
    private readonly settings: string[],
  ) {}

  /** `settings` are lines of redis.conf. With any that is for a Sentinel, it is one. */
  static async start(...settings: string[]): Promise<RedisServer> {
    const server = new RedisServer(await freePort(), settings);
    await server.resume();
    return server;
  }

  get address(): string {
    return `127.0.0.1:${this.port}`;
  }

  get url(): string {
    return `redis://${this.address}`;
  }

  async resume(): Promise<void> {
    const folder = scratchFolder();
    const file = join(folder, 'redis.conf');
    const lines = ['bind 127.0.0.1', `port ${this.port}`, `dir ${folder}`, ...this.settings];
    const isSentinel = lines.some((line) => line.startsWith('sentinel '));
    const own = isSentinel ? [] : ['save ""', 'repl-diskless-sync-delay 0'];
    writeFileSync(file, [...lines, ...own].join('\n'));
    this.daemon = new Daemon(spawn('redis-server', [file, ...(isSentinel ? ['--sentinel'] : [])]));
    await this.daemon.printed(/Ready to accept connections|Sentinel ID is/);
  }

  /** Runs redis-cli, with the password if there is one. */
  cli(...args: string[]): string {
    const [, password] = /^requirepass (.*)/m.exec(this.settings.join('\n')) ?? [];
    return execFileSync('redis-cli', ['-p', String(this.port), ...args], {
      encoding: 'utf8',
      env: { PATH: process.env.PATH, REDISCLI_AUTH: password },
    }).trim();
  }

  /** Its connections stay open and go silent, as those of a machine that has lost its power do. */
  freeze(): void {
    this.daemon!.child.kill('SIGSTOP');
  }

  thaw(): void {
    this.daemon!.child.kill('SIGCONT');
  }

  async stop(): Promise<void> {
    await this.daemon?.stop('SIGKILL');
  }
}
