import type { Proposal } from '#protocol';
import type { Fleet } from './fleet.js';
import { idleCpu } from './footprint.js';
import { medianMs } from './measure.js';
import type { Result } from './report.js';

const SCHEDULES = 1000;

export async function* scheduling({ rig, box, scan }: Fleet): AsyncGenerator<Result> {
  const worker = await box.claude();
  await rig.session(worker.id, { status: 'idle' });
  const list = (): Promise<number> => medianMs(500, () => rig.api.get('sessions'));
  await list();
  const before = await list();
  const codes: string[] = [];
  for (let index = 0; index < SCHEDULES; index++) {
    const when = `${index % 60} ${(new Date().getHours() + 2 + (index % 20)) % 24} * * *`;
    const { id, code } = await rig.api.call<Proposal>('POST', `sessions/${worker.id}/send`, {
      text: 'Check the dependencies.',
      when,
    });
    await rig.api.call('POST', `proposals/${id}/confirm`);
    codes.push(code);
  }
  yield {
    what: '`list` with 1,000 schedules',
    unit: 'ms',
    value: await list(),
    baseline: { name: 'none', value: before },
    target: 1.5,
  };
  yield {
    what: 'listing 1,000 schedules',
    unit: 'ms',
    value: await medianMs(20, () => rig.api.get('schedules')),
    baseline: scan,
  };
  const [value] = await idleCpu([rig.hub.pid]);
  yield {
    what: 'idle CPU with 1,000 schedules, hub',
    unit: '%',
    value: value!,
    baseline: { name: 'a core', value: 100 },
    target: 1 / 200,
  };
  for (const code of codes) await rig.api.call('DELETE', `schedules/${code}`);
  worker.close();
}
