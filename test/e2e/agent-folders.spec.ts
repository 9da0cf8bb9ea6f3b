// Real agents with folders of their own are in conformance-lived-in.spec.ts.
import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Proposal, Session } from '#protocol';
import { Rig, until, type Box, type StandIn } from '../rig/index.js';

let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

const listed = async (localId: string) =>
  (await rig.api.get<Session[]>('sessions', { all: true }))
    .filter((each) => each.localId === localId)
    .map(({ host, status }) => `${host} ${status}`)
    .sort();
const isListed = (localId: string, ...expected: string[]) =>
  until(async () => String(await listed(localId)) === String(expected));

/** Its process has a variable that the host-agent lacks. */
async function standInWith(box: Box, folder: string, env = {}): Promise<StandIn> {
  box.env.CLAUDE_CONFIG_DIR = join(box.home, folder);
  const process = box.spawn('bash', ['-c', 'exec -a claude cat'], env);
  const standIn = await box.standIn('api', {}, process.pid);
  delete box.env.CLAUDE_CONFIG_DIR;
  return { ...standIn, process };
}

describe('a worker with its own CLAUDE_CONFIG_DIR', () => {
  let box: Box;
  beforeAll(async () => void (box = await rig.addBox('box')));

  it('is listed and searched, and stays known once it has ended, until its folder goes', async () => {
    const sandboxed = await standInWith(box, 'sandboxed', { HOME: box.project('another home') });
    const usual = await box.standIn('api');
    usual.transcript.prompt('feed the otter');
    const { id, localId, transcript, process } = await standInWith(box, '.claude-work');
    transcript.prompt('count the otter');
    await rig.session(id, { status: 'idle', task: 'count the otter' });
    expect(await listed(sandboxed.localId)).toEqual([]);
    expect(readFileSync(join(box.home, '.agentmesh/host/folders.json'), 'utf8')).not.toContain(
      'sk-ant',
    );

    await process.stop('SIGKILL');
    await box.agent.stop();
    await box.startAgent();
    await rig.session(id, { status: 'ended', task: 'count the otter' });
    await until(async () =>
      /(?=[^]*feed the)(?=[^]*count the)/.test(await rig.admin.ok('search', 'otter')),
    );
    expect(await box.ok('hooks', 'install')).toContain('.claude-work/settings.json');

    await box.agent.stop();
    rmSync(join(box.home, '.claude-work'), { recursive: true });
    await box.startAgent();
    await isListed(localId);
  });

  it('stays listed while a program makes a folder for every task', async () => {
    const first = await standInWith(box, '.claude-kept');
    await rig.session(first.id, { status: 'idle' });
    const tasks = Array.from({ length: 50 }, (_, at) =>
      box.spawn('bash', ['-c', 'echo ready; read line', 'claude'], {
        CLAUDE_CONFIG_DIR: box.project(`task ${at}`),
      }),
    );
    await Promise.all(tasks.map((each) => each.printed(/ready/)));
    const last = await standInWith(box, '.claude-last');
    await rig.session(last.id, { status: 'idle' });
    first.transcript.prompt('still here');
    await rig.session(first.id, { status: 'idle', task: 'still here' });

    await Promise.all(tasks.map((each) => each.stop('SIGKILL')));
    const saved = () => readFileSync(join(box.home, '.agentmesh/host/folders.json'), 'utf8');
    await until(() => JSON.parse(saved()).length === 50);
    expect(saved()).toContain('.claude-kept');
    for (const { process } of [first, last]) await process.stop('SIGKILL');
  });

  it('is one live session when its folder shares the transcripts of the usual one', async () => {
    mkdirSync(join(box.home, '.claude-second'));
    symlinkSync(join(box.claudeFolder, 'projects'), join(box.home, '.claude-second/projects'));
    const { id, localId, transcript, process } = await standInWith(box, '.claude-second');
    transcript.prompt('first');
    await rig.session(id, { status: 'idle', task: 'first' });
    transcript.prompt('second');
    expect(await rig.session(id, { task: 'second' })).toMatchObject({ status: 'idle' });
    await process.stop('SIGKILL');
    await isListed(localId, 'box ended');
  });
});

it('shows a session of a shared home only where it is live, and resumes it nowhere else', async () => {
  const one = await rig.addBox('one');
  const { localId, transcript, register } = await one.standIn('api');
  transcript.prompt('hello').reply('hi');
  // Like another machine, the second host has the transcripts and cannot see the worker.
  await rig.addBox('two', {
    prepare(two) {
      mkdirSync(two.claudeFolder);
      symlinkSync(join(one.claudeFolder, 'projects'), join(two.claudeFolder, 'projects'));
    },
  });
  const resume = () => rig.api.call<Proposal>('POST', `sessions/two:${localId}/takeover`, {});

  register({ sessionId: 'another' });
  await isListed(localId, 'one ended', 'two ended');
  const proposal = await resume();

  register({});
  await isListed(localId, 'one idle');
  await expect(rig.api.call('POST', `proposals/${proposal.id}/confirm`)).rejects.toThrow(
    /void|changed/i,
  );
  await expect(resume()).rejects.toThrow(/No session/i);

  await one.agent.stop();
  await isListed(localId, 'one offline');
  await expect(resume()).rejects.toThrow(/No session/i);
});
