import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { runCheck } from './run-check.js';

it('gives the result of a check that ended in time, though the host-agent was held up past the limit', async () => {
  const where = { cwd: '/', env: { PATH: process.env.PATH! } };
  const outcome = runCheck(
    'sleep 0.1; echo broken; exit 1',
    where,
    1,
    new AbortController().signal,
  );
  await yieldToEventLoop();
  // This stands for a machine that gives the process no time. Its timers run first afterwards.
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 3000);
  expect(await outcome).toMatchObject({ reason: { key: 'check-failed' }, output: 'broken' });
});
