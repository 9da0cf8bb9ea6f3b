import { spawn } from 'node:child_process';
import { Daemon } from './daemon.js';
import { freePort, scratchFolder } from './sandbox.js';

/** A real Redis of the test's own, which keeps nothing when it stops. */
export class RedisServer {
  private daemon?: Daemon;

  private constructor(private readonly port: number) {}

  static async start(): Promise<RedisServer> {
    const server = new RedisServer(await freePort());
    await server.resume();
    return server;
  }

  get url(): string {
    return `redis://127.0.0.1:${this.port}`;
  }

  async resume(): Promise<void> {
    const args = [
      '--bind',
      '127.0.0.1',
      '--port',
      String(this.port),
      '--save',
      '',
      '--dir',
      scratchFolder(),
    ];
    this.daemon = new Daemon(spawn('redis-server', args));
    await this.daemon.printed(/Ready to accept connections/);
  }

  async stop(): Promise<void> {
    await this.daemon?.stop('SIGKILL');
  }
}
