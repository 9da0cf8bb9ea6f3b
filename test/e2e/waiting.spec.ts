import { existsSync } from 'node:fs';
import type { Proposal, Session } from '#protocol';
import { labelOf } from '#wording';
import { Rig, until, type Box, type ClaudeWorker } from '../rig/index.js';

let rig: Rig;
let box: Box;
let worker: ClaudeWorker;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
  await rig.addPerson('ann');
});
afterAll(() => rig.close());
beforeEach(async () => {
  worker = await box.claude();
  await rig.session(worker.id, { status: 'idle' });
});
afterEach(() => worker.close());

const codeIn = (reply: string) => /Code: (\w+)/.exec(reply)![1]!;

async function makeBusy(hold: string) {
  await worker.prompt(`HOLD ${hold}`, 'busy');
  await rig.session(worker.id, { status: 'busy' });
}

it('holds sends for a busy session in order, lets one be withdrawn, and delays no other session', async () => {
  const other = await box.claude({ project: 'web' });
  await makeBusy('order');
  const chat = await rig.chat();
  const codes: string[] = [];
  for (const text of ['one', 'two', 'three', 'four']) {
    codes.push(codeIn(await chat.from('ann', `send ${worker.id} ${text}`)));
    expect(await chat.from('ann', 'yes')).toMatch(
      /Waiting for the session, which is busy[^]*withdraws it/,
    );
  }
  expect((await chat.from('ann', 'pending')).match(/which is busy/g)).toHaveLength(4);
  expect(await chat.from('ann', `no ${codes[1]}`)).toMatch(/"two".*Withdrawn/);
  await rig.session(other.id, { status: 'idle' });
  expect(await rig.step(await rig.send(other.id, 'meanwhile'))).toMatchObject({ state: 'done' });

  rig.model.release('order');
  let heard = '';
  await until(
    async () => (heard += await chat.from('ann', 'status @web')).match(/Delivered/g)?.length === 3,
  );
  expect(worker.prompts).toEqual(['HOLD order', 'one', 'three', 'four']);
  expect(await chat.from('ann', `no ${codes[0]}`)).toMatch(/too late/);
  other.close();
});

it('shows a late result in `agentmesh chat` as it comes', async () => {
  await makeBusy('late');
  const chat = rig.admin.start(['chat']);
  chat.child.stdin!.write(`send ${worker.id} later\nyes\n`);
  await chat.printed(/withdraws it/);
  rig.model.release('late');
  await chat.printed(/"later".*Delivered/);
  chat.child.stdin!.end('pending\n');
  expect(await chat.exited).toBe(0);
  expect(chat.output.match(/"later".*Delivered/g)).toHaveLength(1);
});

it('checks access again before it types', async () => {
  const bob = await rig.addPerson('bob', 'operator', ['box']);
  await makeBusy('access');
  const proposal = await rig.send(worker.id, 'from bob', bob.api);
  await rig.admin.ok('users', 'set', 'bob', '--role', 'viewer');
  rig.model.release('access');
  expect(await rig.step(proposal, undefined, bob.api)).toMatchObject({
    state: 'failed',
    reason: { key: 'access-lost' },
  });
  expect(worker.prompts).toEqual(['HOLD access']);
});

it('tells nothing of a session to somebody who loses its host while they wait', async () => {
  const { api } = await rig.addPerson('cy', 'viewer', ['box']);
  await makeBusy('meanwhile');
  const { turn } = await rig.session(worker.id, { status: 'busy' });
  const waits = ['wait', `turns/${turn}`].map((path) =>
    api.get(`sessions/${worker.id}/${path}`, { wait: 30 }).catch((error: unknown) => error),
  );
  // This takes long enough for both waits to have begun.
  await rig.admin.ok('list');
  await rig.api.call('PATCH', 'people/cy', { hosts: [] });
  rig.model.release('meanwhile');
  for (const result of await Promise.all(waits))
    expect(result).toMatchObject({ reason: { key: 'host-unknown' } });
});

it('offers no fix to an author who has become a viewer while their check ran', async () => {
  const { api } = await rig.addPerson('di', 'operator', ['box']);
  const check = `touch ${box.home}/began; until [ -e ${box.home}/go ]; do sleep 0.1; done; false`;
  box.write(
    '.agentmesh/config.toml',
    `[host.workspaces]\nhere = "${worker.cwd}"\n[host.checks.here]\ntest = "${check}"\n`,
  );
  const body = { text: 'SAY hi', check: 'test' };
  const { id } = await api.call<Proposal>('POST', `sessions/${worker.id}/send`, body);
  await api.call('POST', `proposals/${id}/confirm`);
  await until(() => existsSync(`${box.home}/began`));
  await rig.api.call('PATCH', 'people/di', { role: 'viewer' });
  box.write('go', '');
  const { steps } = await api.get<Proposal>(`proposals/${id}`, { wait: 30 });
  expect(steps[1]).toMatchObject({ state: 'failed', output: '' });
  expect(await api.get('proposals')).toEqual([]);
});

it('takes the wait of a confirmation from its query, and ignores its body', async () => {
  const path = `sessions/${worker.id}`;
  const { id } = await rig.api.call<Proposal>('POST', `${path}/send`, { text: 'SAY hi' });
  const confirm = (query: string) =>
    rig.api.call('POST', `proposals/${id}/confirm?${query}`, { id });
  await expect(confirm('wiat=30')).rejects.toThrow(/wiat should not exist/);
  expect(await confirm('wait=30')).toMatchObject({ settled: true });
  await expect(rig.api.call('POST', `${path}/lease`, [])).rejects.toThrow(/must be an object/);
});

it('gives up, and says so, when the wait is over', async () => {
  await makeBusy('forever');
  await rig.admin.ok('config', 'set', 'queue.wait_minutes', '0.01');
  const { code, stderr } = await rig.admin.run(['send', worker.id, 'too late', '--yes']);
  await rig.admin.ok('config', 'unset', 'queue.wait_minutes');
  expect([code, stderr]).toEqual([1, expect.stringMatching(/waited too long.*busy/)]);
});

it('follows a worker through /clear, not its neighbour, and voids proposals for the old id', async () => {
  const neighbour = await box.claude();
  await worker.prompt('SAY before');
  const chat = await rig.chat();
  await chat.from('ann', `use ${worker.id}`);
  await chat.from('ann', 'send for the old context');

  await worker.enter('/clear');
  await rig.session(worker.id, { status: 'ended' });
  await neighbour.prompt('SAY the newest file here');
  const cleared = worker.registry!.sessionId;
  expect(await chat.from('ann', 'yes')).toMatch(/is void/);
  expect(await chat.from('ann', 'status')).toContain(labelOf(await rig.session(`box:${cleared}`)));
  await chat.from('ann', 'send after clear');
  expect(await chat.from('ann', 'yes')).toMatch(/Delivered/);

  expect(worker.prompts).toEqual(['SAY before']);
  worker.localId = cleared;
  expect([worker.prompts.at(-1), neighbour.prompts.length]).toEqual(['after clear', 1]);
  neighbour.close();
});

it('fails a waiting send when its worker ends, and types nothing into the shell that is left', async () => {
  await makeBusy('killed');
  const proposal = await rig.send(worker.id, 'echo LEAKED');
  process.kill(worker.pid, 'SIGKILL');
  expect(await rig.step(proposal)).toMatchObject({
    state: 'failed',
    reason: { key: 'worker-changed' },
  });
  expect(worker.screen).not.toContain('LEAKED');
});

it('gives the latest reply after a real compaction, and does not show the summary as a prompt', async () => {
  await worker.prompt('SAY one');
  await worker.enter('/compact');
  await worker.shows(/Compacted/);
  await worker.prompt('SAY two');
  const session: Session = await rig.session(worker.id, { reply: 'two' });
  const { messages } = await rig.api.get<{ messages: { role: string; text: string }[] }>(
    `sessions/${worker.id}/messages`,
  );
  expect(session.task).toBe('SAY two');
  expect(messages.filter(({ role }) => role === 'user').map(({ text }) => text)).toEqual([
    'SAY one',
    'SAY two',
  ]);
});

it('finds a pane on a server with a socket of its own, and names what a text attaches', async () => {
  const elsewhere = await box.claude({ socket: `${box.home}/odd.sock` });
  await rig.session(elsewhere.id, { control: 'tmux', status: 'idle' });
  const proposal: Proposal = await rig.send(elsewhere.id, 'read @../notes.txt');
  expect(proposal.steps[0]!.notes).toEqual([
    { key: 'attaches', values: { path: `${box.home}/work/notes.txt` } },
  ]);
  expect(await rig.step(proposal)).toMatchObject({ state: 'done' });
  elsewhere.close();
});
