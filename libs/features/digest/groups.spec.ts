import type { Session } from '#protocol';
import { groupsOf } from './groups.js';
import type { HostDigest } from './schemas.js';

const NOTHING = { waiting: [], failed: [], failedSchedules: [], finished: [], working: [] };
const host = (name: string, news: Partial<HostDigest>) => ({
  host: name,
  isOnline: true,
  ...NOTHING,
  ...news,
});
const session = (facts: Partial<Session>) => facts as Session;

it('puts what needs a person first, whichever host it is on', () => {
  const hosts = [
    host('a', {
      waiting: [session({ status: 'stalled' })],
      finished: [session({ status: 'idle' })],
    }),
    host('b', { failed: [session({ status: 'idle', failed: true })] }),
    host('c', { waiting: [session({ status: 'waiting' })] }),
  ];
  expect(groupsOf({ since: 0, hosts }).map((group) => `${group.host} ${group.section}`)).toEqual([
    'c waiting',
    'b failed',
    'a waiting',
    'a finished',
  ]);
});
