import type { LocalSession } from '#protocol';
import type { EnrolledHost } from '../access/hosts.repository.js';
import { HostEntry } from './host-entry.js';
import { resolveSession } from './session-reference.js';

function hostWith(ids: string[]): HostEntry {
  const entry = new HostEntry({ name: 'box', owner: 'ann' } as EnrolledHost);
  for (const localId of ids)
    entry.put({ localId, cwd: '/w/api', name: 'api', status: 'ended' } as LocalSession);
  return entry;
}

it.each<[string, Record<string, string>]>([
  ['at random', { '3fa9c01e-1b2c-4d5e-8f60-718293a4b5c6': '3fa9c01e' }],
  [
    'in the same minute',
    {
      '019b76da-a800-7000-8000-00001111aaaa': '1111aaaa',
      '019b76da-a801-7000-8000-00002222bbbb': '2222bbbb',
      ses_489a1c2d3ffeAbCdEfGhIjKlMn: 'ghijklmn',
      ses_489a1c2d2ffeZyXwVuTsRqPoNm: 'tsrqponm',
    },
  ],
  [
    'with the same short form',
    {
      '019b76da-a800-7000-8000-cccc1111aaaa': '1111aaaacccc',
      '1111aaaa-1b2c-4d5e-8f60-718293a4b5c6': '1111aaaa-1b2',
    },
  ],
  ['by counting', { 'session-0001': 'session-0001', 'session-00012': 'session-00012' }],
])('gives ids made %s short handles that find them', (_, handles) => {
  const { sessions } = hostWith(Object.keys(handles));
  for (const [localId, handle] of Object.entries<string>(handles)) {
    expect(sessions.get(localId)!.handle).toBe(`box:${handle}`);
    for (const reference of [`box:${handle}`, handle.toUpperCase(), localId])
      expect(resolveSession(reference, sessions.values()).localId).toBe(localId);
  }
});

it('picks neither when a handle that was shown has come to fit two', () => {
  const ids = ['019b76da-a800-7000-8000-cccc1111aaaa', '019b76da-a800-7000-8000-dddd1111aaaa'];
  expect(() => resolveSession('box:1111aaaa', hostWith(ids).sessions.values())).toThrow(/fits 2/);
});
