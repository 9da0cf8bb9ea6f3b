import { randomUUID } from 'node:crypto';
import { adapters, profileOf } from '#agents';
import { openSocket, type Credentials, type HubSocket } from '#client';
import { VERSION, type Invitation, type LocalSession } from '#protocol';
import { RawClient, Rig } from '../test/rig/index.js';

/** Speaks the real protocol to a hub, for sessions that exist only in this process. */
export class SimulatedHost {
  readonly socket: HubSocket<'/hosts'>;
  private readonly sessions: LocalSession[];

  private constructor(credentials: Credentials, count: number) {
    this.sessions = Array.from({ length: count }, (_, index) => ({
      localId: randomUUID(),
      agent: 'claude',
      name: `task ${index}`,
      cwd: `/work/project${index % 8}`,
      status: 'idle',
      control: 'tmux',
      updatedAt: Date.now(),
      worker: `${index}@1`,
      task: 'Add pagination to the orders endpoint, and keep the old parameters working.',
      reply: 'I have added a cursor to the query, and the tests pass. '.repeat(3),
      branch: 'main',
    }));
    this.socket = openSocket(credentials, '/hosts', (refusal) => {
      throw refusal;
    });
    this.socket.on('connect', () => {
      const profile = {
        version: VERSION,
        mode: 'read-write',
        home: '/home',
        workspaces: {},
        checks: {},
      } as const;
      const agents = adapters.map(profileOf);
      this.socket
        .emit('hello', { ...profile, agents, clock: Date.now(), live: this.sessions })
        .emit('synced', {});
    });
  }

  static async join(rig: Rig, name: string, sessions: number): Promise<SimulatedHost> {
    const { token } = await rig.api.call<Invitation>('POST', 'hosts', { name });
    const joined = await new RawClient({ url: rig.url, token }).call<{ token: string }>(
      'POST',
      'hosts/join',
    );
    return new SimulatedHost({ url: rig.url, token: joined.token }, sessions);
  }

  /** The revision is the time of the change, by which its delay is measured. */
  change(index: number, count = 1): void {
    const changed = Array.from({ length: count }, (_, step) => {
      const session = this.sessions[(index + step) % this.sessions.length]!;
      return Object.assign(session, {
        status: session.status === 'idle' ? 'busy' : 'idle',
        updatedAt: Date.now(),
        revision: String(performance.now()),
      });
    });
    this.socket.emit('sessions', { changed, removed: [] });
  }
}
