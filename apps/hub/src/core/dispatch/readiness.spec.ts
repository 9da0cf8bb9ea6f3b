import 'reflect-metadata';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import type { INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { Home, LiveSettings } from '#config';
import { phrase } from '#phrases';
import type { Action, ActionState, Step } from '#protocol';
import { Database } from '#sqlite';
import { scratchFolder } from '../../../../../test/rig/index.js';
import { AccessModule } from '../access/access.module.js';
import { Endpoint } from '../access/endpoint.js';
import { People } from '../access/people.repository.js';
import { FleetModule } from '../fleet/fleet.module.js';
import { ActionRecords } from '../proposals/actions.repository.js';
import { Actions } from '../proposals/actions.service.js';
import { ProposalsModule } from '../proposals/proposals.module.js';
import { Proposals } from '../proposals/proposals.service.js';
import { MIGRATIONS } from '../store/migrations.js';
import { StoreModule } from '../store/store.module.js';
import { Readiness } from './readiness.service.js';

let hub: INestApplicationContext;
let now = Date.now();

beforeAll(async () => {
  const home = new Home(scratchFolder());
  const database = Database.open(join(home.root, 'hub.db'), MIGRATIONS);
  database.run("INSERT INTO people (name, role) VALUES ('ann', 'admin')");
  database.run("INSERT INTO hosts (name, owner_id, joined_at) VALUES ('box', 1, 1)");
  const settings = new LiveSettings(home.settings, console.warn);
  const store = StoreModule.with([database, settings, await Endpoint.for(settings, {}, home)]);
  const imports = [store, AccessModule, FleetModule, ProposalsModule];
  hub = await NestFactory.createApplicationContext(
    { module: class Root {}, imports, providers: [Readiness] },
    { logger: false, abortOnError: false },
  );
  jest.spyOn(Date, 'now').mockImplementation(() => now);
  jest.spyOn(process.stderr, 'write').mockReturnValue(true);
});
afterAll(async () => {
  jest.restoreAllMocks();
  await hub.close();
});

function step(action: Action, rest: Partial<Step> = {}): Step {
  return { action, host: 'box', owner: 'ann', label: '', notes: [], ...rest };
}
const REMOVAL = step({ kind: 'remove-worktree', path: '/a' });
const INTERRUPT = step({ kind: 'interrupt', localId: 'a', worker: '1' }, { session: 'box:a' });

/** The host is offline, so `wait-offline` means that nothing else keeps the second step back. */
function confirm(...steps: Step[]) {
  const caller = { person: hub.get(People).named('ann'), via: 'test' };
  const proposals = hub.get(Proposals);
  const { id } = proposals.confirm(caller, proposals.propose(caller, steps).id);
  const records = () => hub.get(ActionRecords).ofProposal(id);
  return {
    moveFirstTo: (state: ActionState) =>
      hub.get(Actions).advance(records()[0]!, { state, reason: phrase('under-way') }),
    holdOnSecond: () => hub.get(Readiness).holdOn(records()[1]!, records())?.reason.key,
  };
}

it.each([
  ['that it needs', [INTERRUPT, { ...INTERRUPT, after: 0 }], 'done'],
  ['on the same host, even if that fails', [REMOVAL, REMOVAL], 'failed'],
] as const)('gives an urgent step 30 s from the end of the step %s', (_, steps, ending) => {
  const { moveFirstTo, holdOnSecond } = confirm(...steps);
  moveFirstTo('dispatched');
  now += 90_000;
  expect(holdOnSecond()).toBe('under-way');
  moveFirstTo(ending);
  now += 29_000;
  expect(holdOnSecond()).toBe('wait-offline');
  now += 1000;
  expect(holdOnSecond()).toBe('not-started-in-time');
});

it('gives no more time to a step whose predecessor never began', () => {
  const { moveFirstTo, holdOnSecond } = confirm(REMOVAL, REMOVAL);
  now += 30_000;
  moveFirstTo('failed');
  expect(holdOnSecond()).toBe('not-started-in-time');
});
