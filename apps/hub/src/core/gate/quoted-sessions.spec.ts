import 'reflect-metadata';
import { join } from 'node:path';
import { Database } from '#sqlite';
import { scratchFolder } from '../../../../../test/rig/index.js';
import type { Person } from '../access/caller.js';
import { MIGRATIONS } from '../store/migrations.js';
import { MessageDigests } from './message-digests.repository.js';
import { splitQuote } from './quote.js';
import { QuotedSessions } from './quoted-sessions.service.js';

const ann: Person = { id: 1, name: 'ann', role: 'operator' };
const API = '↩ yes\n\napi (claude, box) has finished, and says:\n> **All** green.\n> See `web`.';
const WEB = 'web (claude, box) has failed:\n> Out of memory.';
const LONG = '> The tests of the cart pass now.\n'.repeat(60);
const [UNCLEAR, OF_API] = [{}, { session: 'box:api1' }];

let database: Database;
let quoted: QuotedSessions;
beforeEach(() => {
  database = Database.open(join(scratchFolder(), 'hub.db'), MIGRATIONS);
  quoted = new QuotedSessions(new MessageDigests(database));
  quoted.note(API, ['box:api1']);
  quoted.note(WEB, ['box:web1']);
});

const about = (text: string, person = ann) => quoted.of(person, { text, isDelimited: true });

it.each<[string, string, object | undefined]>([
  ['the whole message', API, OF_API],
  ['it as an IM drew it', API.replace(/\*|`|^> /gm, ''), OF_API],
  ['it on one line', API.replaceAll('\n', ' '), OF_API],
  ['its start', `${API.slice(0, 33)}...`, OF_API],
  ['its second part', API.slice(7), OF_API],
  ['less than its label', `${API.slice(0, 15)}…`, UNCLEAR],
  ["only the worker's words", '> See `web`.', UNCLEAR],
  ['a label that the hub never sent so', 'api (claude, box) wants this', UNCLEAR],
  ['a message from before labels', 'box:1111aaaa (api) has finished.', UNCLEAR],
  ["a colleague's message", 'Lunch?', undefined],
])('reads a quote of %s', (_, text, expected) => {
  expect(about(text)).toEqual(expected);
});

it("reads a quote that may run on into the person's words", () => {
  const text = `${API}\nand some lines of mine, which say a good deal more than the message did`;
  expect([quoted.of(ann, { text, isDelimited: false }), about(text)]).toEqual([OF_API, UNCLEAR]);
});

it('tells a session from a later one of its name, or else picks neither', () => {
  const later = API.replace('green', 'red');
  quoted.note(later, ['box:api2']);
  expect([about(API), about(later), about(API.slice(0, 40))]).toEqual([
    OF_API,
    { session: 'box:api2' },
    UNCLEAR,
  ]);
});

it('picks none for a message about several, or about one that is not known', () => {
  const [both, vague] = [`db (pi, box) is idle.\n\n${WEB}`, '- ui (pi, box): 5k'];
  quoted.note(both, ['box:db1', 'box:web1']);
  quoted.note(vague, []);
  expect([about(both), about(both.slice(0, 18)), about(vague)]).toEqual([
    UNCLEAR,
    UNCLEAR,
    UNCLEAR,
  ]);
});

it("follows neither a title nor a worker that copies another session's notice", () => {
  const copying = `api (claude, box) · idle\nAbout: web (claude, box)\n${LONG}> ${WEB}`;
  quoted.note(copying, ['box:api1']);
  expect([about(copying), about(`> ${WEB}`), about(WEB)]).toEqual([OF_API, UNCLEAR, UNCLEAR]);
});

it('finds a notice again whose words once went out together with another', () => {
  quoted.note(`${WEB}\n\n${API}`, ['box:web1', 'box:api1']);
  expect([about(API), about(WEB)]).toEqual([OF_API, { session: 'box:web1' }]);
});

it('picks none for the later part of a long message, drawn without its marks', () => {
  quoted.note(`${API}\n${LONG}> And that was the last of it.`, ['box:api1']);
  expect(about('And that was the last of it.')).toEqual(UNCLEAR);
});

it('goes by the last message of a chain of replies', () => {
  const inChain = (...messages: string[]) => {
    const entries = messages.map((text, index) => `[${index + 1}] bot (assistant):\n${text}\n\n`);
    const body = `--- Reply chain (${messages.length} messages) ---\n${entries.join('')}---\n\n\ngo on`;
    return quoted.of(ann, splitQuote(body).quote);
  };
  expect([
    inChain(WEB, 'status api', API),
    inChain(API, 'Lunch?'),
    inChain('status web', `${WEB}\n\n[3] bot (assistant):\n${API}`),
    inChain('Lunch?', 'Yes'),
  ]).toEqual([OF_API, UNCLEAR, UNCLEAR, undefined]);
});

it('tells nothing of a host that the person may not reach', () => {
  const bob = { ...ann, hosts: new Set(['other']) };
  expect([about(API, bob), about('web (claude, b', bob)]).toEqual([UNCLEAR, undefined]);
});

it('stores none of the words', () => {
  const key = `ghp_${'a1B2c3'.repeat(6)}`;
  const offer = `Send this to ann's api (claude, box)?\nuse ${key}`;
  quoted.note(offer, ['box:api1']);
  expect(about(offer)).toEqual(OF_API);
  expect(JSON.stringify(database.all('SELECT * FROM message_digests'))).not.toMatch(
    /a1B2c3|claude|green/,
  );
});
