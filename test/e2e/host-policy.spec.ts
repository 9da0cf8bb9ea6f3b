import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { callHostAgent } from '#client';
import { Home } from '#config';
import type { Session } from '#protocol';
import { Rig, until, type Box } from '../rig/index.js';

const SETTINGS = '.agentmesh/config.toml';
const POLICY = '[host]\nstalled_minutes = 9\nmode = "read-only"\nexclude = ["~/work/clients/*"]\n';

let rig: Rig;
let box: Box;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box', {
    async prepare(each) {
      each.write(SETTINGS, POLICY);
      for (const project of ['open', 'clients/acme', 'private']) await each.standIn(project);
    },
  });
});
afterAll(() => rig.close());

async function shown() {
  await callHostAgent(new Home(join(box.home, '.agentmesh')), { settingsChanged: true });
  const sessions = await rig.api.get<Session[]>('sessions');
  return sessions.map(({ project, control }) => `${project} ${control}`).sort();
}
const shows = (...wanted: string[]) =>
  until(async () => (await shown()).join() === wanted.join(), { context: () => wanted.join() });

it.each([
  ['empty', () => box.write(SETTINGS, ''), /is empty or missing/],
  ['missing', () => rmSync(join(box.home, SETTINGS)), /is empty or missing/],
  ['half written', () => box.write(SETTINGS, POLICY.slice(0, 27)), /no longer has host\.mode/],
  ['misspelt', () => box.write(SETTINGS, POLICY.replace('host', 'hots')), /Did you mean/],
])('keeps its policy while the settings are %s, over a restart too', async (_, spoil, cause) => {
  spoil();
  await shown();
  await box.agent.printed(cause);
  expect(await shown()).toEqual(['open none', 'private none']);
  await box.agent.stop();
  await box.startAgent();
  await rig.hostIs('box', 'online');
  expect(await shown()).toEqual(['open none', 'private none']);
  expect((await box.run(['doctor'])).stdout).toMatch(cause);
  box.write(SETTINGS, POLICY);
});

it('lifts a policy when told to, even one that the file has lost', async () => {
  box.write(SETTINGS, '');
  expect(await box.ok('config', 'get', 'host.mode')).toBe('read-only\n');
  await box.ok('config', 'unset', 'host.mode');
  await shows('open takeover', 'private takeover');
  expect(await box.ok('config', 'unset', 'host.exclude')).toMatch(/clients\/\* is no longer/);
  await shows('acme takeover', 'open takeover', 'private takeover');
});

it('says what each entry matches and what a new list drops, and adds or removes one', async () => {
  const change = (verb: string, ...values: string[]) =>
    box.run(['config', verb, 'host.exclude', ...values]);
  expect((await change('set', '~/work/clients/* ~/later')).stdout).toMatch(
    /clients\/\* excludes .*clients\/acme\.\n~\/later matches nothing/,
  );
  expect(await change('add', '~/work/privte')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Did you mean .*work\/private\?/),
  });
  await change('add', 'work/private');
  await shows('open takeover');
  expect((await change('remove', '~/work/open')).stderr).toMatch(/is not an entry/);
  await change('remove', '~/work/private/', '~/later');
  await shows('open takeover', 'private takeover');
  expect((await change('set', '~/work/private')).stdout).toMatch(/clients\/\* is no longer/);
  await shows('acme takeover', 'open takeover');
});

it('offers, at a terminal, to keep what a new list would drop', async () => {
  box.tmux(['new-session', '-d', '-x', '200', 'agentmesh config set host.exclude ~/work/clients']);
  await until(() => /Keep ~\/work\/private/.test(box.tmux(['capture-pane', '-p'])));
  box.tmux(['send-keys', 'Enter']);
  await shows('open takeover');
  expect(await box.json('config', 'get', 'host.exclude')).toHaveLength(2);
});

it('follows a link that appears under a pattern later', async () => {
  mkdirSync(join(box.home, 'links'));
  await box.ok('config', 'add', 'host.exclude', '~/links/*');
  symlinkSync(box.project('open'), join(box.home, 'links/new'));
  await shows();
  expect(await shown()).toEqual([]);
});
