import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../../test/rig/index.js';
import { overridesIn, variableFor } from './environment.js';
import { settingKeys } from './keys.js';
import { LiveSettings } from './live-settings.js';
import { gateSettings } from './schema.js';
import { SettingsFile } from './settings-file.js';

function fileWith(text: string) {
  const path = join(scratchFolder(), 'config.toml');
  writeFileSync(path, text);
  return new SettingsFile(path);
}

it.each([
  ['[hub]\nprot = 1', /hub\.prot is not a setting\. Did you mean hub\.port\?/],
  ['[hots]\nmode = "read-only"', /Did you mean host\.mode\?/],
  ['[gate.platforms.feishu]\nprefx = "x"', /Did you mean gate\.platforms\.feishu\.prefix\?/],
  ['[host]\nmode = "readonly"', /host\.mode is wrong.*read-only/],
  ['[host]\nexclude = ["secret"]', /host\.exclude.*starts with \/ or ~\//],
  ['[host]\nmode = “read-only”', /not valid TOML.*2.*"quotes"/],
  ['[host]\nmode\u00a0= "read-only"', /Line 2 .* no-break/],
  ['[host]\r\u3000mode = "read-only"', /Line 2 .* full-width/],
])('names the cause for %j', (text, message) => {
  expect(() => fileWith(text).read()).toThrow(message);
});

it('reads a file with a byte order mark and CRLF', () => {
  expect(fileWith('\ufeff[hub]\r\nport = 9000\r\n').read().hub.port).toBe(9000);
});

it("takes a model's field as JSON, and keeps nothing that only looks like it as text", async () => {
  const file = fileWith('');
  await file.set('messenger.extra_body.kwargs', '{"enable_thinking": false}');
  await file.set('messenger.extra_body.effort', 'none');
  for (const typed of ['False', '{"enable_thinking": False}', 'null', '{"budget": null}'])
    await expect(file.set('messenger.extra_body.kwargs', typed)).rejects.toThrow('as JSON');
  expect(file.read().messenger.extra_body).toEqual({
    kwargs: { enable_thinking: false },
    effort: 'none',
  });
});

it('takes values as people type them, and keeps comments', async () => {
  const file = fileWith('# mine\n[hub]\nport = 1 # low\n');
  await file.set('hub.port', '9000');
  await file.set('gate.prefix', '123');
  await file.set('gate.platforms.slack.confirm_words', 'go，do it');
  await file.set('host.exclude', '~/private');
  const settings = file.read();
  expect(settings).toMatchObject({ hub: { port: 9000 }, host: { exclude: ['~/private'] } });
  expect(gateSettings(settings, 'slack')).toMatchObject({
    prefix: '123',
    confirm_words: ['go', 'do it'],
  });
  expect(readFileSync(file.path, 'utf8')).toMatch(/^# mine\n[^]*port = 9000 +# low/);
  expect(statSync(file.path).mode & 0o777).toBe(0o600);
});

it('changes nothing for a bad value, and can remove a mistyped key', async () => {
  const file = fileWith('[hub]\nprot = 1\n');
  await expect(file.set('hub.port', 'high')).rejects.toThrow(/hub\.port is wrong/);
  expect(readFileSync(file.path, 'utf8')).toBe('[hub]\nprot = 1\n');
  await file.unset('hub.prot');
  expect(file.read().hub.port).toBe(8787);
});

it('follows edits, and keeps the last good settings through a broken one', () => {
  const { path } = fileWith('');
  const warnings: string[] = [];
  const live = new LiveSettings(path, (warning) => warnings.push(warning));
  writeFileSync(path, 'host.mode = "read-only"');
  expect(live.current.host.mode).toBe('read-only');
  writeFileSync(path, 'host.mode = ');
  expect([live.current.host.mode, warnings.length]).toEqual(['read-only', 1]);
});

it('has every setting in the manual', () => {
  const manual = readFileSync('docs/settings.md', 'utf8');
  expect(
    settingKeys().filter((key) => !key.includes('*') && !manual.includes(`\`${key}\``)),
  ).toEqual([]);
});

it('reads a file that Notepad saved as "Unicode"', () => {
  const { path } = fileWith('');
  writeFileSync(path, Buffer.from('\ufeff[gate]\r\nprefix = "助手"\r\n', 'utf16le'));
  expect(new SettingsFile(path).read().gate.prefix).toBe('助手');
});

describe('the environment', () => {
  const withVariables = (env: Record<string, string>) =>
    new SettingsFile(fileWith('hub.port = 1').path, env);

  it('can give every key, and comes before the file', () => {
    for (const key of settingKeys().map((each) =>
      each.replace('.env.*', '.env.A_B').replaceAll('*', 'x'),
    ))
      expect(overridesIn({ [variableFor(key)]: '1' })).toMatchObject([{ key }]);
    expect(
      withVariables({
        AGENTMESH_HUB_PORT: '2',
        AGENTMESH_HUB_PUBLIC_URL: '',
        AGENTMESH_MESSENGER_API_KEY: '123',
        AGENTMESH_HOST_EXCLUDE: '/a, /b',
        AGENTMESH_GATE_PLATFORMS_CLOUD_WEB_EXPIRY_SECONDS: '9',
        AGENTMESH_IM_PLATFORMS: '{ cloud_web = { a = 1 } }',
        AGENTMESH_IM_PLATFORMS_DINGTALK_CLIENT_ID: '007',
      }).read(),
    ).toMatchObject({
      hub: { port: 2 },
      messenger: { api_key: '123' },
      host: { exclude: ['/a', '/b'] },
      gate: { platforms: { cloud_web: { expiry_seconds: 9 } } },
      im: { platforms: { cloud_web: { a: 1 }, dingtalk: { client_id: '007' } } },
    });
  });

  it('is named when it is mistyped, wrong, or in the way of an edit', async () => {
    expect(() => withVariables({ AGENTMESH_HUB_PROT: '2' }).read()).toThrow(
      /Did you mean AGENTMESH_HUB_PORT/,
    );
    expect(() => withVariables({ AGENTMESH_HUB_PORT: 'high' }).read()).toThrow(
      /variable AGENTMESH_HUB_PORT is wrong/,
    );
    await expect(withVariables({ AGENTMESH_HUB_PORT: '2' }).set('hub.port', '3')).rejects.toThrow(
      /set by the variable/,
    );
  });
});

it('keeps the comment above the next table', async () => {
  const file = fileWith('[hub]\nport = 1\n\n# about hosts\n[host]\nmode = "read-only"\n');
  await file.set('hub.listen', '::1');
  await file.unset('hub.port');
  await file.unset('hub.listen');
  expect(readFileSync(file.path, 'utf8').trim()).toBe('# about hosts\n[host]\nmode = "read-only"');
});
