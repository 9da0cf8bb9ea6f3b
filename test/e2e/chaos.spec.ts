import { chaos } from '../chaos/chaos.js';
import { breaches } from '../chaos/verdict.js';

it.each(['sqlite', 'redis'] as const)(
  'keeps every guarantee through a short run of faults, on %s',
  async (queue) => {
    const result = await chaos({ actions: 60, queue, seed: 7 });
    expect(result.breaches).toEqual([]);
    expect(result.endings.done).toBeGreaterThan(45);
    expect(Object.values(result.faults).filter(Boolean)).toHaveLength(queue === 'redis' ? 5 : 4);
  },
  240_000,
);

it('would notice each kind of breach', () => {
  const sent = ['done', 'done', 'done', 'failed', 'waiting', 'unknown'].map((state, at) => ({
    text: `${at}`,
    proposal: { code: `c${at}`, settled: state !== 'waiting', steps: [{ state }] } as never,
  }));
  expect(
    breaches(sent, ['1', '0', '0', 'x', '3'], '[c0] [c1] [c2] [c3]').map(
      (each) => each.split(':')[0],
    ),
  ).toEqual([
    'out of order',
    'typed twice',
    'typed unconfirmed',
    'wrongly reported done',
    'wrongly reported failed',
    'never ended',
    'author not told',
  ]);
});
