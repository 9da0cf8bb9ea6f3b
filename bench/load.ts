import { setTimeout as delay } from 'node:timers/promises';
import type { HubSocket } from '#client';
import type { HostInfo } from '#protocol';
import { Rig, seeded, until } from '../test/rig/index.js';
import { cpuMs, elapsedMs } from './measure.js';
import { SimulatedHost } from './simulated-host.js';

export const SESSIONS_PER_HOST = 50;

export interface Window {
  readonly list: number;
  readonly change: number;
  readonly ownCpu: number;
  readonly hubCpu: number;
}

/** One hub, and in this process its hosts, its consoles, and somebody who lists twenty times a second. */
export class Load {
  readonly hosts: SimulatedHost[] = [];
  private delays: number[] = [];
  private readonly below: (limit: number) => number;

  constructor(
    private readonly rig: Rig,
    seed: number,
  ) {
    this.below = seeded(seed);
  }

  async grow(count: number): Promise<void> {
    while (this.hosts.length < count)
      this.hosts.push(
        await SimulatedHost.join(this.rig, `host${this.hosts.length}`, SESSIONS_PER_HOST),
      );
    await this.allOnline();
  }

  async allOnline(): Promise<void> {
    const online = async (): Promise<number> =>
      (await this.rig.api.get<HostInfo[]>('hosts')).filter(({ status }) => status === 'online')
        .length;
    await until(async () => (await online()) >= this.hosts.length, { timeoutMs: 60_000 });
  }

  async addConsole(url = this.rig.url): Promise<HubSocket<'/clients'>> {
    const socket = await this.rig.socket({ ...this.rig.api.credentials, url });
    const subscribe = (): Promise<unknown> => socket.emitWithAck('sessions.subscribe', { days: 3 });
    await subscribe();
    return socket.on('connect', () => void subscribe().catch(() => {}));
  }

  timeChangesAt(socket: HubSocket<'/clients'>): void {
    socket.on('sessions', ({ changed }) => {
      const now = performance.now();
      for (const { host, revision } of changed)
        if (revision && host.startsWith('host')) this.delays.push(now - Number(revision));
    });
  }

  async run(changesPerSecond: number, ms: number): Promise<Window> {
    const startedAt = performance.now();
    const elapsed = (): number => performance.now() - startedAt;
    const pids = [process.pid, this.rig.hub.pid];
    const before = pids.map(cpuMs);
    const lists: number[] = [];
    this.delays = [];
    const changing = async (): Promise<void> => {
      for (let made = 0; elapsed() < ms; await delay(1))
        for (; made < (elapsed() / 1000) * changesPerSecond; made++)
          this.hosts[this.below(this.hosts.length)]!.change(this.below(SESSIONS_PER_HOST));
    };
    const listing = async (): Promise<void> => {
      for (; elapsed() < ms; await delay(50))
        lists.push(await elapsedMs(() => this.rig.api.get('sessions', { limit: 50 })));
    };
    await Promise.all([changing(), listing()]);
    const [ownCpu, hubCpu] = pids.map(
      (pid, index) => ((cpuMs(pid) - before[index]!) / elapsed()) * 100,
    ) as [number, number];
    return { list: p99(lists), change: p99(this.delays), ownCpu, hubCpu };
  }
}

function p99(values: number[]): number {
  return Float64Array.from(values).sort()[Math.floor(values.length * 0.99)]!;
}
