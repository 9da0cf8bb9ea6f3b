import 'reflect-metadata';
import { join } from 'node:path';
import { jest } from '@jest/globals';
import { NestFactory } from '@nestjs/core';
import fc from 'fast-check';
import { Home, LiveSettings } from '#config';
import { phrase, Refusal } from '#phrases';
import { ActionState, type Proposal, type Step } from '#protocol';
import { Database } from '#sqlite';
import { scratchFolder } from '../../../../../test/rig/index.js';
import { SEEDED } from '../../../../../test/rig/properties.js';
import { Endpoint } from '../access/endpoint.js';
import { People } from '../access/people.repository.js';
import { MIGRATIONS } from '../store/migrations.js';
import { StoreModule } from '../store/store.module.js';
import { ActionRecords } from './actions.repository.js';
import { Actions, isFinal } from './actions.service.js';
import { ProposalEvents } from './proposal.events.js';
import { ProposalsModule } from './proposals.module.js';
import { Proposals } from './proposals.service.js';

const move = fc.oneof(
  fc.record({
    kind: fc.constantFrom('confirm', 'cancel'),
    by: fc.constantFrom('author', 'author', 'other', 'program'),
  }),
  fc.record({ kind: fc.constant('wait'), ms: fc.constantFrom(1000, 299_000) }),
  // `stale` is an attempt that read the action earlier, and has been overtaken since.
  fc.record({
    kind: fc.constant('advance'),
    step: fc.nat(1),
    to: fc.constantFrom(...ActionState.options),
    stale: fc.boolean(),
  }),
);

it("makes actions only on its author's timely word, once, and ends each exactly once", async () => {
  const home = new Home(scratchFolder());
  const database = Database.open(join(home.root, 'hub.db'), MIGRATIONS);
  const settings = new LiveSettings(home.settings, console.warn);
  const imports = [
    StoreModule.with([database, settings, await Endpoint.for(settings, {}, home)]),
    ProposalsModule,
  ];
  database.run("INSERT INTO people (name, role) VALUES ('ann', 'admin'), ('bob', 'admin')");
  database.run("INSERT INTO hosts (name, owner_id, joined_at) VALUES ('box', 1, 1)");
  const hub = await NestFactory.createApplicationContext(
    { module: class Root {}, imports },
    { logger: false, abortOnError: false },
  );
  const [proposals, actions, people] = [hub.get(Proposals), hub.get(Actions), hub.get(People)];
  const records = hub.get(ActionRecords);
  const author = { person: people.named('ann'), via: 'test' };
  const callers = {
    author,
    other: { ...author, person: people.named('bob') },
    program: { ...author, delegated: true },
  };
  const step: Step = {
    action: { kind: 'send', localId: 'a', text: 'hi' },
    host: 'box',
    owner: 'ann',
    session: 'box:a',
    label: '',
    notes: [],
  };
  let endings = 0;
  hub.get(ProposalEvents).on('finishing', () => endings++);
  let now = Date.now();
  jest.spyOn(Date, 'now').mockImplementation(() => now);
  jest.spyOn(process.stderr, 'write').mockReturnValue(true);

  fc.assert(
    fc.property(fc.array(move, { maxLength: 25, size: 'max' }), (moves) => {
      const { id, expiresAt } = proposals.propose(author, [step, step]);
      let expected: Proposal['state'] = 'pending';
      let first = records.ofProposal(id);
      endings = 0;
      for (const each of moves) {
        const before = records.ofProposal(id);
        if (first.length === 0) first = before;
        try {
          if (each.kind === 'wait') now += each.ms;
          else if (each.kind !== 'advance') proposals[each.kind](callers[each.by], id);
          else if (before.length > 0)
            actions.advance((each.stale ? first : before)[each.step]!, {
              state: each.to,
              reason: phrase('wait-turn'),
            });
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
        }
        if (expected === 'pending' && now >= expiresAt) expected = 'expired';
        if (expected === 'pending' && 'by' in each && each.by === 'author')
          expected = each.kind === 'confirm' ? 'confirmed' : 'cancelled';

        const after = records.ofProposal(id);
        const isFixed = (at: number) =>
          isFinal(before[at]!.state) ||
          (before[at]!.state === 'dispatched' && each.kind !== 'advance');
        expect([proposals.get(author, id).state, after.length]).toEqual([
          expected,
          expected === 'confirmed' ? 2 : 0,
        ]);
        expect(
          before.filter((action, at) => isFixed(at) && action.state !== after[at]!.state),
        ).toEqual([]);
        expect(
          before.filter(({ state }, at) => state === 'waiting' && after[at]!.state === 'done'),
        ).toEqual([]);
        expect(endings).toBe(after.filter(({ state }) => isFinal(state)).length);
      }
    }),
    SEEDED,
  );
  jest.restoreAllMocks();
  await hub.close();
});
