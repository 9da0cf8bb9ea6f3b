import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { scratchFolder } from '../../../test/rig/index.js';
import { Home } from './home.js';
import { HostSettings } from './host-settings.js';
import { LiveSettings } from './live-settings.js';

const POLICY = `# Mine
[gate]
enabled = false
[host]
mode = "read-only"
exclude = [
  "/a",
  "/b",
]
[host.checks.api]
test = "npm test"
`;
const RESTRICTED = { mode: 'read-only', exclude: ['/a', '/b'] };

let home: Home;
const save = (content: string | Buffer) => writeFileSync(home.settings, content);
const afterRestart = (env = {}) => new HostSettings(home, env).read();

beforeEach(async () => {
  home = new Home(scratchFolder());
  save(POLICY);
  const settings = new HostSettings(home, {});
  settings.read();
  await settings.keep();
});

it('keeps its restrictions wherever the file is cut short', () => {
  for (let length = 0; length < POLICY.length; length++) {
    save(POLICY.slice(0, length));
    expect(afterRestart().settings).toMatchObject(RESTRICTED);
  }
});

it.each([
  ['missing', () => {}],
  ['blank', () => save('\ufeff\r\n')],
  ['full of zeros', () => save(Buffer.alloc(99))],
  ['a directory', () => mkdirSync(home.settings)],
  ['a link to nothing', () => symlinkSync('gone', home.settings)],
  ['a link to itself', () => symlinkSync('config.toml', home.settings)],
  ['in capitals', () => save(POLICY.replace('exclude', 'Exclude'))],
  ['in full width', () => save(POLICY.replace('[host]', '【host】'))],
])('keeps the whole table, and says so, when the file is %s', (_, spoil) => {
  const hub = new LiveSettings(home.settings, () => {});
  rmSync(home.settings);
  spoil();
  const { settings, problems } = afterRestart();
  expect(settings).toMatchObject({ ...RESTRICTED, checks: { api: { test: 'npm test' } } });
  expect([problems.at(-1)!.key, hub.current.gate.enabled]).toEqual(['policy-kept', false]);
});

it('refuses an empty file when the copy is damaged too', () => {
  save('');
  writeFileSync(home.host('policy.json'), '{');
  expect(afterRestart).toThrow(/empty or missing/);
});

it('lifts what the file or the environment gives a value', () => {
  save('host.mode = "read-write"');
  expect(afterRestart({ AGENTMESH_HOST_EXCLUDE: '/c' }).settings).toMatchObject({
    mode: 'read-write',
    exclude: ['/c'],
    checks: {},
  });
});

it('takes the removal of the last setting as meant', async () => {
  save('gate.enabled = false');
  const hub = new LiveSettings(home.settings, () => {});
  await hub.file.unset('gate.enabled');
  expect(hub.current.gate.enabled).toBe(true);
});

it('applies a restriction that was added beneath another table', () => {
  save(
    'host = { mode = "read-write", exclude = [] }\n[im.platforms.slack]\nhost.exclude = ["/c"]\nmode = "read-only"\ngrants = ["lease"]',
  );
  expect(afterRestart()).toMatchObject({
    settings: { mode: 'read-only', exclude: ['/c'], grants: ['lease'] },
    problems: Array.from({ length: 3 }, () => ({ key: 'restriction-misplaced' })),
  });
});

it.each([
  ['GBK', '\xbf\xcd\xbb\xa7'],
  ['Big5', '\xab\xc8\xa4\xe1'],
  ['Shift JIS', '\x8c\xda\x8b\x71'],
  ['Shift JIS, with a backslash for its second byte', '\x95\x5c'],
  ['Latin-1', 'caf\xe9'],
])('refuses a path in %s, and keeps the last good policy if there is one', (_, name) => {
  save(Buffer.from(`host.exclude = ["/${name}"]`, 'latin1'));
  expect(afterRestart().settings).toMatchObject(RESTRICTED);
  rmSync(home.host('policy.json'));
  expect(afterRestart).toThrow(/UTF-8/);
});

it('reads a file with a comment in a legacy encoding, and does not spoil it by an edit', async () => {
  const bytes = Buffer.from(`# caf\xe9\n${POLICY}`, 'latin1');
  save(bytes);
  expect(afterRestart()).toMatchObject({ settings: RESTRICTED, problems: [] });
  const { file } = new HostSettings(home, {});
  await expect(file.set('hub.port', '9000')).rejects.toThrow(/Save it as UTF-8/);
  expect(readFileSync(home.settings)).toEqual(bytes);
});
