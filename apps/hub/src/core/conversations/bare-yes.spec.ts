import 'reflect-metadata';
import { join } from 'node:path';
import fc from 'fast-check';
import type { Proposal, WorkerRequest } from '#protocol';
import { Database } from '#sqlite';
import { scratchFolder } from '../../../../../test/rig/index.js';
import { SEEDED } from '../../../../../test/rig/properties.js';
import type { Caller } from '../access/caller.js';
import { MIGRATIONS } from '../store/migrations.js';
import { BareYes } from './bare-yes.service.js';
import { ConversationRecords } from './conversations.repository.js';
import { Diversions } from './diversions.service.js';
import { INVITES_YES, type Reply } from './reply.js';
import { ShownRequests } from './shown-requests.service.js';

const database = Database.open(join(scratchFolder(), 'hub.db'), MIGRATIONS);
database.run("INSERT INTO people (name, role) VALUES ('ann', 'admin'), ('bob', 'admin')");
const records = new ConversationRecords(database);
let bareYes = new BareYes(records, new ShownRequests(), new Diversions());
let chats = 0;

const callerIn = (via = `chat${++chats}`, id = 1) => ({ person: { id }, via }) as Caller;
const proposal = (code: string) => ({ code }) as Proposal;
const request = (code: string) => ({ request: { code, detail: '' } as WorkerRequest });

function confirmedByYes(caller: Caller) {
  const { offered, requiresCode } = bareYes.meaning(caller);
  return requiresCode ? undefined : offered;
}

function deliver(caller: Caller, reply: Reply) {
  bareYes.noteShown(caller, reply);
  bareYes.noteDelivered(caller, reply);
}

function offer(caller: Caller, code: string, before: Reply = []) {
  bareYes.offer(caller, code);
  deliver(caller, [...before, { offer: proposal(code) }]);
}

const RIVALS: [string, Reply][] = [
  ['a request', [request('r1')]],
  ['a reminder of a new request', [{ openRequests: ['r2'] }]],
  ['a proposal in a notice', [{ proposal: proposal('p0'), isUnasked: true }]],
  ["the model's question", [INVITES_YES, 'Which one?']],
];

it.each(RIVALS)('needs the code after %s, but not for an offer shown after it', (_, rival) => {
  const caller = callerIn();
  offer(caller, 'p1');
  deliver(caller, rival);
  expect(confirmedByYes(caller)).toBeUndefined();
  offer(caller, 'p2', rival);
  expect(confirmedByYes(caller)).toBe('p2');
});

it('means nothing until the offer has been delivered as the end of a reply', () => {
  const caller = callerIn();
  bareYes.offer(caller, 'p1');
  expect(confirmedByYes(caller)).toBeUndefined();
  deliver(caller, [{ offer: proposal('p1') }, 'And another thing.']);
  expect(confirmedByYes(caller)).toBeUndefined();
});

it('does not take the delivery of an older offer for that of a newer one', () => {
  const caller = callerIn();
  bareYes.offer(caller, 'p1');
  bareYes.offer(caller, 'p2');
  deliver(caller, [{ offer: proposal('p1') }]);
  expect(confirmedByYes(caller)).toBeUndefined();
});

it('survives reads and known requests, but a restart forgets which were known', () => {
  const caller = callerIn();
  offer(caller, 'p1', [request('r1')]);
  deliver(caller, [{ quote: 'Shall I?' }, { proposal: proposal('p0') }, { openRequests: ['r1'] }]);
  bareYes = new BareYes(records, new ShownRequests(), new Diversions());
  expect(confirmedByYes(caller)).toBe('p1');
  deliver(caller, [{ openRequests: ['r1'] }]);
  expect(confirmedByYes(caller)).toBeUndefined();
});

it('means an offer only if that is the last thing of weight seen by that person in that chat', () => {
  const event = fc.record({
    place: fc.nat(2),
    kind: fc.constantFrom('offer', 'lost offer', 'rival', 'rival elsewhere', 'read', 'decision'),
    rival: fc.constantFrom(...RIVALS.filter(([name]) => !/reminder/.test(name))),
  });
  const holds = fc.property(fc.array(event, { size: 'medium' }), (events) => {
    const first = callerIn();
    const places = [first, callerIn(first.via, 2), callerIn()];
    const expected: (string | undefined)[] = [undefined, undefined, undefined];
    for (const [index, { place, kind, rival }] of events.entries()) {
      const [caller, code] = [places[place]!, `p${index}`];
      if (kind === 'offer') offer(caller, code);
      if (kind === 'lost offer') bareYes.offer(caller, code);
      if (kind === 'rival') deliver(caller, rival[1]);
      if (kind === 'rival elsewhere') bareYes.requireCode(caller);
      if (kind === 'read') deliver(caller, ['Sessions:', { quote: 'Say yes.' }]);
      if (kind === 'decision') bareYes.noteDecided(caller, expected[place] ?? 'other');
      if (kind !== 'read') expected[place] = kind === 'offer' ? code : undefined;
      expect(places.map(confirmedByYes)).toEqual(expected);
    }
  });
  database.transaction(() => fc.assert(holds, { ...SEEDED, numRuns: 100 }));
});
