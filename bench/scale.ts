import { CuttableLink, Rig } from '../test/rig/index.js';
import type { Fleet } from './fleet.js';
import { bareNode } from './footprint.js';
import { Load, SESSIONS_PER_HOST, type Window } from './load.js';
import { elapsedMs, memoryMb } from './measure.js';
import type { Result } from './report.js';
import { SimulatedHost } from './simulated-host.js';

const CONSOLES = 20;
const SMALL = { hosts: 2, changesPerSecond: 5 };
const LARGE = { hosts: 200, changesPerSecond: 500 };
const WINDOW_MS = 60_000;

function* compared(
  when: string,
  { list, change }: Window,
  name: string,
  baseline: Window,
): Generator<Result> {
  yield {
    what: `p99 of \`list\`, ${when}`,
    unit: 'ms',
    value: list,
    baseline: { name, value: baseline.list },
    target: 5,
  };
  yield {
    what: `p99 of change → console, ${when}`,
    unit: 'ms',
    value: change,
    baseline: { name, value: baseline.change },
    target: 5,
  };
}

export async function* scale(fleet: Fleet): AsyncGenerator<Result> {
  const rig = await Rig.start();
  const load = new Load(rig, fleet.seed);
  try {
    await load.grow(SMALL.hosts);
    for (let count = 0; count < CONSOLES; count++) load.timeChangesAt(await load.addConsole());
    await load.run(LARGE.changesPerSecond, 5000);
    const small = await load.run(SMALL.changesPerSecond, WINDOW_MS);
    await load.grow(LARGE.hosts);
    await load.run(LARGE.changesPerSecond, 5000);
    const large = await load.run(LARGE.changesPerSecond, WINDOW_MS);
    yield* compared('10,000 sessions', large, '100 sessions', small);
    const core = { name: 'a core', value: 100 };
    yield { what: 'CPU under that load, hub', unit: '%', value: large.hubCpu, baseline: core };
    yield {
      what: 'CPU under that load, load generator',
      unit: '%',
      value: large.ownCpu,
      baseline: core,
    };

    const memory: number[] = [];
    for (let minute = 0; minute < fleet.soakMinutes; minute++) {
      await load.run(LARGE.changesPerSecond, WINDOW_MS);
      memory.push(memoryMb(rig.hub.pid));
    }
    if (memory.length > 0)
      yield {
        what: `memory after ${memory.length} minutes of it, hub`,
        unit: 'MB',
        value: memory.at(-1)!,
        baseline: { name: 'after one', value: memory[0]! },
        target: 1.15,
      };

    const link = await CuttableLink.to(rig.url);
    await load.addConsole(link.url);
    link.stall();
    const flooder = await SimulatedHost.join(rig, 'flooder', SESSIONS_PER_HOST);
    const flooding = setInterval(
      () => flooder.socket.io.engine.writeBuffer.length < 100 && flooder.change(0, 20),
      1,
    );
    const harassed = await load.run(LARGE.changesPerSecond, WINDOW_MS / 2);
    clearInterval(flooding);
    flooder.socket.close();
    link.cut();
    yield* compared('with a stalled console and a flooding host', harassed, 'without', large);
    yield {
      what: 'peak memory through all that, hub',
      unit: 'MB',
      value: memoryMb(rig.hub.pid, 'peak'),
      baseline: await bareNode(fleet),
      target: 8,
    };

    await rig.hub.stop('SIGKILL');
    const value = await elapsedMs(() => rig.startHub().then(() => load.allOnline()));
    yield {
      what: '200 hosts back after a restart',
      unit: 'ms',
      value,
      baseline: { name: 'the budget', value: 10_000 },
      target: 1,
    };
  } finally {
    for (const { socket } of load.hosts) socket.close();
    await rig.close();
  }
}
