import { join } from 'node:path';
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { checkAction } from '#features/checks';
import { exitAction } from '#features/control';
import { phrase } from '#phrases';
import type { Outcome } from '#protocol';
import { scratchFolder } from '../../../../../test/rig/index.js';
import type { Inventory } from '../sessions/inventory.js';
import { ActionRunner } from './action-runner.js';
import { Journal } from './journal.js';

const DONE: Outcome = { state: 'done', reason: phrase('exited') };
const exit = (localId: string) => ({ kind: 'exit', localId, worker: '1@1' });
let runner: ActionRunner;

beforeEach(async () => {
  const journal = new Journal(join(scratchFolder(), 'journal.db'));
  await Promise.all([exitAction.schema(), checkAction.schema()]);
  runner = new ActionRunner(journal, {} as Inventory, { assertWritable() {}, assertPermits() {} });
});

it('refuses an action with no performer, or with two', () => {
  const register = () => runner.register(exitAction, { perform: () => DONE });
  register();
  expect(() => runner.assertRegistered([exitAction, checkAction])).toThrow(
    'check has no performer',
  );
  expect(register).toThrow('exit has two performers');
});

it('refuses what the schema of the action does not allow', async () => {
  runner.register(exitAction, { perform: () => DONE });
  await expect(runner.perform({ id: 'a', action: exit('../x') })).rejects.toThrow(/localId/);
});

it('does one exclusive action at a time in a session, and holds up no other', async () => {
  const begun: string[] = [];
  const finishers: (() => void)[] = [];
  const perform = ({ kind, localId }: { kind: string; localId: string }) => {
    begun.push(`${kind} ${localId}`);
    return new Promise<Outcome>((resolve) => finishers.push(() => resolve(DONE)));
  };
  runner.register(exitAction, { perform });
  runner.register(checkAction, { perform });
  const check = { kind: 'check', localId: 'a', name: 'test' };
  for (const [id, action] of [check, exit('a'), exit('a'), exit('b')].entries())
    void runner.perform({ id: String(id), action });
  await yieldToEventLoop();
  expect(begun).toEqual(['check a', 'exit a', 'exit b']);
  finishers[1]!();
  await yieldToEventLoop();
  expect(begun.slice(3)).toEqual(['exit a']);
});
