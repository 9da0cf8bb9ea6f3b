import { Box, TranscriptWriter } from '../test/rig/index.js';
import { MB, type Fleet } from './fleet.js';
import { elapsedMs, medianOf } from './measure.js';
import type { Result } from './report.js';

const [LIVE, ENDED] = [500, 10_000];
const RUNS = 5;

/** From starting a real host-agent until the hub lists all of its live sessions. */
export async function* crowdedHost({ rig, seed }: Fleet): AsyncGenerator<Result> {
  const empty = await rig.addBox('empty');
  const crowded = await rig.addBox('crowded', {
    async prepare(box) {
      for (let index = 0; index < ENDED; index++)
        new TranscriptWriter(box.claudeFolder, box.project(`old${index % 100}`))
          .prompt(`Task ${index}`)
          .reply('Done.');
      for (let index = 0; index < LIVE; index++) {
        const { transcript } = await box.standIn(`project${index % 20}`);
        transcript.fill(index === 0 ? 1000 * MB : 0.05 * MB, seed + index);
      }
    },
  });

  const startMs = (box: Box, live: number): Promise<number> =>
    medianOf(RUNS, async () => {
      await box.agent.stop();
      await rig.hostIs(box.name, 'offline');
      const socket = await rig.socket();
      await socket.emitWithAck('sessions.subscribe', { days: 0 });
      const listed = new Set<string>();
      const ms = await elapsedMs(
        () =>
          new Promise<void>((resolve) => {
            box.agent = box.start(['host']);
            socket.on('sessions', ({ changed }) => {
              for (const { id, host, status, task } of changed)
                if (host === box.name && status === 'idle' && task) listed.add(id);
              if (listed.size === live && live > 0) resolve();
            });
            socket.on(
              'hosts',
              (hosts) =>
                live === 0 &&
                hosts.some(({ name, status }) => name === box.name && status === 'online') &&
                resolve(),
            );
          }),
      );
      socket.close();
      return ms;
    });

  const value = await startMs(crowded, LIVE);
  await crowded.close();
  const baseline = { name: 'an empty host', value: await startMs(empty, 0) };
  yield {
    what: 'start with 500 live and 10,000 ended sessions, and 1 GB',
    unit: 'ms',
    value,
    baseline,
    target: 3,
  };
  await empty.close();
  for (const { name } of [empty, crowded]) await rig.api.call('DELETE', `hosts/${name}`);
}
