import { setImmediate as settled } from 'node:timers/promises';
import { Backlog } from './backlog.js';

let batches: { ids: string[]; arrive: () => void }[];
let backlog: Backlog;

beforeEach(() => {
  batches = [];
  backlog = new Backlog((ids) => new Promise((arrive) => batches.push({ ids, arrive })));
  backlog.add(Array.from({ length: 250 }, (_, n) => String(n)));
});

it('sends a batch only when the one before it has arrived', async () => {
  backlog.add(['249', 'late']);
  await settled();
  expect(batches.map(({ ids }) => ids.length)).toEqual([200]);
  batches[0]!.arrive();
  await backlog.sent();
  expect(batches.map(({ ids }) => ids.length)).toEqual([200, 51]);
});

it('sends no more, and keeps nobody waiting, once it is cleared', async () => {
  const sent = backlog.sent();
  backlog.clear();
  batches[0]!.arrive();
  await Promise.all([sent, settled()]);
  expect(batches).toHaveLength(1);
});
