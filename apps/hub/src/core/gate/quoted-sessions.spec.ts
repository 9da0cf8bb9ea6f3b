import 'reflect-metadata';
import { join } from 'node:path';
import { Database } from '#sqlite';
import { scratchFolder } from '../../../../../test/rig/index.js';
import type { Person } from '../access/caller.js';
import { MIGRATIONS } from '../store/migrations.js';
import { QuotableLines } from './quotable-lines.repository.js';
import { QuotedSessions } from './quoted-sessions.service.js';

const ann: Person = { id: 1, name: 'ann', role: 'operator' };
const API = '↩ yes\n\napi (claude, box) has finished, and says:\n> **All** green.\n> See `web`.';
const WEB = 'web (claude, box) has failed:\n> Out of memory.';
const [UNCLEAR, OF_API] = [{}, { session: 'box:api1' }];

let database: Database;
let quoted: QuotedSessions;
beforeEach(() => {
  database = Database.open(join(scratchFolder(), 'hub.db'), MIGRATIONS);
  quoted = new QuotedSessions(new QuotableLines(database));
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
  ['it and more', `${API}\nand a line of mine`, OF_API],
  ['less than its label', `${API.slice(0, 15)}…`, UNCLEAR],
  ["only the worker's words", '> See `web`.', UNCLEAR],
  ['a label that the hub never sent so', 'api (claude, box) wants this', UNCLEAR],
  ['a message from before labels', 'box:1111aaaa (api) has finished.', UNCLEAR],
  ["a colleague's message", 'Lunch?', undefined],
])('reads a quote of %s', (_, text, expected) => {
  expect(about(text)).toEqual(expected);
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
  const copying = `api (claude, box) · idle\nAbout: web (claude, box)\n> Look:\n> ${WEB}\n> More.`;
  quoted.note(copying, ['box:api1']);
  expect([about(copying), about(`> ${WEB}`), about(WEB)]).toEqual([OF_API, UNCLEAR, UNCLEAR]);
});

it('tells nothing of a host that the person may not reach', () => {
  const bob = { ...ann, hosts: new Set(['other']) };
  expect([about(API, bob), about('web (cla', bob)]).toEqual([UNCLEAR, undefined]);
});

it('stores no secret', () => {
  const key = `ghp_${'a1B2c3'.repeat(6)}`;
  const offer = `Send this to ann's api (claude, box)?\nuse ${key}`;
  quoted.note(offer, ['box:api1']);
  expect(about(offer)).toEqual(OF_API);
  expect(JSON.stringify(database.all('SELECT * FROM quotable_lines'))).not.toContain('a1B2c3');
});
