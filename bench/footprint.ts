import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { AcpClient, type Daemon } from '../test/rig/index.js';
import { ROOT } from '../test/rig/sandbox.js';
import type { Fleet } from './fleet.js';
import { cpuMs, elapsedMs, median, memoryMb } from './measure.js';
import type { Result } from './report.js';

const IDLE_MS = 20_000;

export async function bareNode({ rig }: Fleet): Promise<Result['baseline']> {
  const node = rig.admin.spawn(process.execPath, [
    '-e',
    'console.log("up"); setInterval(() => {}, 1e6)',
  ]);
  await node.printed(/up/);
  const value = memoryMb(node.pid);
  await node.stop();
  return { name: 'bare Node', value };
}

/** In percent of a core. The middle of three periods, since V8 compacts its heap once in the first minute of quiet. */
export async function idleCpu(pids: number[]): Promise<number[]> {
  const readings = [pids.map(cpuMs)];
  while (readings.length <= 3) readings.push(await delay(IDLE_MS).then(() => pids.map(cpuMs)));
  return pids.map(
    (_, at) =>
      (median(readings.slice(1).map((now, index) => now[at]! - readings[index]![at]!)) / IDLE_MS) *
      100,
  );
}

export async function* idling(fleet: Fleet): AsyncGenerator<Result> {
  const parts = [
    ['hub', fleet.rig.hub.pid],
    ['host-agent', fleet.box.agent.pid],
  ] as const;
  const used = await idleCpu(parts.map(([, pid]) => pid));
  for (const [index, [name]] of parts.entries()) {
    const value = used[index]!;
    yield {
      what: `idle CPU, ${name}`,
      unit: '%',
      value,
      baseline: { name: 'a core', value: 100 },
      target: 1 / 200,
    };
  }
  const baseline = await bareNode(fleet);
  yield { what: 'idle memory, hub', unit: 'MB', value: memoryMb(fleet.rig.hub.pid), baseline };
  yield {
    what: 'idle memory, host-agent',
    unit: 'MB',
    value: memoryMb(fleet.box.agent.pid),
    baseline,
    target: 2,
  };
}

/** Run after the reads of the large transcript. */
export async function* peakMemory(fleet: Fleet): AsyncGenerator<Result> {
  const value = memoryMb(fleet.box.agent.pid, 'peak');
  yield {
    what: 'peak memory, host-agent',
    unit: 'MB',
    value,
    baseline: await bareNode(fleet),
    target: 3,
  };
}

export async function* bridgeStart({ rig }: Fleet): AsyncGenerator<Result> {
  const handshake = async (start: () => Daemon): Promise<number> => {
    let daemon!: Daemon;
    const ms = await elapsedMs(() => new AcpClient((daemon = start())).initialize());
    await daemon.stop('SIGKILL');
    return ms;
  };
  const [ours, minimal]: [number[], number[]] = [[], []];
  for (let run = 0; run < 21; run++) {
    ours.push(await handshake(() => rig.admin.start(['acp'])));
    minimal.push(
      await handshake(() =>
        rig.admin.spawn(process.execPath, [join(ROOT, 'bench/minimal-agent.mjs')]),
      ),
    );
  }
  const baseline = { name: 'a minimal SDK agent', value: median(minimal) };
  yield {
    what: 'bridge start → `initialize`',
    unit: 'ms',
    value: median(ours),
    baseline,
    target: 1,
  };
}
