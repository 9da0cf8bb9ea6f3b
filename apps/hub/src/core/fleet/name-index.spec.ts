import type { LocalSession } from '#protocol';
import { labelOf, referenceTo } from '#wording';
import type { EnrolledHost } from '../access/hosts.repository.js';
import { HostEntry } from './host-entry.js';
import { resolveSession } from './session-reference.js';

type Fields = Partial<LocalSession>;

const ended = { status: 'ended' } as const;

function put(entry: HostEntry, number: number, fields: Fields = {}): void {
  const usual = { agent: 'claude', cwd: '/w/api', name: 'api', status: 'idle' };
  entry.put({ localId: `s${number}`, ...usual, ...fields } as LocalSession);
}

function hostWith(...sessions: Fields[]): HostEntry {
  const entry = new HostEntry({ name: 'box', owner: 'ann' } as EnrolledHost);
  for (const [number, fields] of sessions.entries()) put(entry, number, fields);
  return entry;
}

it.each<[string, Fields[], string, string]>([
  ['alone', [{}], 'api (claude, box)', 'box:api'],
  ['with a name', [{ name: 'orders' }, {}], 'orders (claude, box)', 'box:orders'],
  ['named by a sentence', [{ name: 'Fix the orders' }], 'api (claude, box)', 'box:api'],
  ['named in Chinese', [{ name: '支付', title: '支付' }], '支付 (claude, box)', 'box:支付'],
  [
    'titled in Chinese',
    [{ name: '给订单列表加上分页', title: '给订单列表加上分页' }],
    'api (claude, box)',
    'box:api',
  ],
  ['named as a row', [{ name: '2' }], 'api (claude, box)', 'box:api'],
  ['named as an id begins', [{ name: 'db' }], 'db (claude, box)', 'box:s0'],
  [
    'in a worktree',
    [{ name: 'Fix it', cwd: '/t/retry', projectPath: '/w/api' }, {}],
    'retry (claude, box)',
    'box:retry',
  ],
  ['in a folder of two words', [{ name: 'a b', cwd: '/a b' }], 'a b (claude, box:s0)', 'box:s0'],
  ['beside ended ones', [{}, ended, ended], 'api (claude, box)', 'box:api'],
  ['beside its like', [{}, { name: 'API' }], 'api (claude, box:s0)', 'box:s0'],
  ['beside another agent', [{}, { agent: 'codex' }], 'api (claude, box)', 'box:s0'],
  ['beside a named one of its project', [{}, { name: 'orders' }], 'api (claude, box)', 'box:s0'],
  ['that ended alone', [ended], 'api (claude, box)', 'box:api'],
  ['that ended before another', [ended, { agent: 'pi' }], 'api (claude, box:s0)', 'box:s0'],
  ['that ended with others', [ended, ended, ended], 'api (claude, box:s0)', 'box:s0'],
])('names a session %s, and says what to type for it', (_, sessions, label, reference) => {
  const all = [...hostWith(...sessions).sessions.values()];
  expect([labelOf(all[0]!), referenceTo(all[0]!)]).toEqual([label, reference]);
  for (const each of all) expect(resolveSession(referenceTo(each), all)).toBe(each);
});

it('gives and takes the id as its like comes and goes, and reports each change', () => {
  const entry = hostWith({});
  const changes = [
    () => put(entry, 1),
    () => put(entry, 1, ended),
    () => put(entry, 1),
    () => entry.delete('s1'),
  ].map((change) => {
    change();
    return entry.takeRelabelled().map(labelOf);
  });
  const [long, short] = [['api (claude, box:s0)'], ['api (claude, box)']];
  expect(changes).toEqual([long, short, long, short]);
});

it('looks at no ended session again when another of its name starts', () => {
  const entry = hostWith(...Array.from({ length: 100 }, () => ended));
  const session = { ...entry.sessions.get('s0')!, status: 'idle' } as const;
  expect(entry.nameIndex.note('new', undefined, session)).toEqual([]);
});
