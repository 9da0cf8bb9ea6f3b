// The terminal tests cover a lease that expires or is given back, and the restore tests a restored grant.
import { join } from 'node:path';
import type { Schedule, ScheduleRun } from '#features/schedules';
import type { AuditRecord, Proposal, TokenInfo } from '#protocol';
import { Database } from '#sqlite';
import { Rig, until, type Box, type ClaudeWorker, type Teammate } from '../rig/index.js';

let rig: Rig;
let box: Box;
let worker: ClaudeWorker;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
  await rig.addBox('other');
  worker = await box.claude();
  await rig.session(worker.id, { control: 'tmux', status: 'idle' });
});
afterAll(() => rig.close());

const stored = () =>
  Database.read(join(rig.admin.home, '.agentmesh/hub/hub.db'), (store) =>
    store.all<{ code: string }>('SELECT code FROM grants').map(({ code }) => code),
  );

const stateOf = async (code: string) =>
  (await rig.api.get<Schedule[]>('schedules')).find((each) => each.code === code)?.state;

const endOfLease = (code: string) =>
  until(async () =>
    (await rig.api.get<AuditRecord[]>('audit', { last: 200 })).find(
      ({ event, detail }) => event === 'lease.ended' && detail.code === code,
    ),
  );

/** Gives the person a grant of each kind. */
async function grantBoth({ api }: Teammate, session = worker.id) {
  const confirmed = async (path: string, body: object) => {
    const { id } = await api.call<Proposal>('POST', `sessions/${session}/${path}`, body);
    return api.call<Proposal>('POST', `proposals/${id}/confirm`);
  };
  const lease = await confirmed('lease', {});
  await rig.step(lease, 'done', api);
  const schedule = await confirmed('send', { text: 'SAY never', when: 'in 9 hours' });
  expect(stored()).toEqual(expect.arrayContaining([lease.code, schedule.code]));
  return { lease: lease.code, schedule: schedule.code };
}

async function revokeToken(name: string) {
  const tokens = await rig.api.get<TokenInfo[]>('tokens');
  await rig.api.call('DELETE', `tokens/${tokens.find(({ person }) => person === name)!.id}`);
}

it.each([
  ['role', (name: string) => rig.api.call('PATCH', `people/${name}`, { role: 'viewer' })],
  ['host', (name: string) => rig.api.call('PATCH', `people/${name}`, { hosts: ['other'] })],
  ['token', revokeToken],
])('ends when its holder loses the %s, and leaves a schedule paused', async (lost, takeAway) => {
  const name = `without-${lost}`;
  const { lease, schedule } = await grantBoth(await rig.addPerson(name));
  await takeAway(name);
  expect(stored()).toEqual([]);
  expect(await endOfLease(lease)).toMatchObject({ person: name, detail: { why: 'access lost' } });
  expect(await stateOf(schedule)).toBe('paused');
  expect(await rig.api.get<ScheduleRun[]>(`schedules/${schedule}/runs`)).toMatchObject([
    { reason: { key: 'run-not-allowed' } },
  ]);
});

it('ends when its holder is removed, whom the audit still names', async () => {
  const { lease, schedule } = await grantBoth(await rig.addPerson('leaver'));
  await rig.api.call('DELETE', 'people/leaver');
  expect(stored()).toEqual([]);
  expect(await endOfLease(lease)).toMatchObject({ person: 'leaver' });
  expect(await stateOf(schedule)).toBeUndefined();
});

it('outlives a killed hub as a schedule but not as a lease, and ends on revocation', async () => {
  const { lease, schedule } = await grantBoth(await rig.addPerson('ann'));
  await rig.hub.stop('SIGKILL');
  await rig.startHub();
  await rig.hostIs('box', 'online');
  expect((await endOfLease(lease)).detail).toMatchObject({ why: 'hub stopped' });
  expect(stored()).toEqual([schedule]);
  await rig.admin.ok('schedules', 'pause', schedule);
  expect(stored()).toEqual([]);
  await rig.admin.ok('schedules', 'resume', schedule, '--yes');
  expect(stored()).toEqual([schedule]);
  await rig.admin.ok('schedules', 'remove', schedule);
  expect(stored()).toEqual([]);
});

it('ends when its only use is made', async () => {
  await rig.admin.ok('send', worker.id, 'SAY once', '--when', 'in 0.05 minutes', '--yes');
  await until(() => worker.prompts.includes('SAY once'));
  expect(stored()).toEqual([]);
});

it('ends when its worker exits, unless it is not about one', async () => {
  const doomed = await box.claude();
  await doomed.prompt('SAY hello');
  await rig.session(doomed.id, { control: 'tmux', status: 'idle' });
  const { lease, schedule } = await grantBoth(await rig.addPerson('bob'), doomed.id);
  process.kill(doomed.pid, 'SIGKILL');
  expect((await endOfLease(lease)).detail).toMatchObject({ why: 'worker exited' });
  expect(stored()).toEqual([schedule]);
});

it('ends when its host is revoked', async () => {
  const { lease, schedule } = await grantBoth(await rig.addPerson('cy'));
  await rig.admin.ok('hosts', 'revoke', 'box');
  expect(stored()).toEqual([]);
  expect((await endOfLease(lease)).detail).toMatchObject({ why: 'host revoked' });
  expect(await stateOf(schedule)).toBeUndefined();
});
