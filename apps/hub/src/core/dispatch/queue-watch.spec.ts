import { jest } from '@jest/globals';
import { QueueWatch } from './queue-watch.js';

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

it.each([
  ['redis', 2],
  ['sqlite', 0],
] as const)('writes nothing to %s while idle, and little under a crowd', async (backend, count) => {
  const trial = jest.fn(async () => {});
  const watch = new QueueWatch({ backend, outage: undefined, trial });
  await Promise.all([watch.check(), watch.check()]);
  await watch.check();
  await jest.advanceTimersByTimeAsync(3_600_000);
  await watch.check();
  expect(trial).toHaveBeenCalledTimes(count);
});
