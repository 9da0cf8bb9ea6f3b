import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { join } from 'node:path';
import { openSocket } from '#client';
import type { Extension, ExtensionInventory } from '#features/extensions';
import type { Proposal } from '#protocol';
import { Browser, RawClient, Rig, SCREENS, until, type Box, type Teammate } from '../rig/index.js';

/** Every secret in these tests has this in it. */
const SECRET = /hush/;
const settings = ({ mode = 'read-write', exclude = '' } = {}) =>
  `[host]\nmanage_extensions = true\nworkspaces = ["~/work/api"]\nmode = "${mode}"\nexclude = [${exclude}]\n`;

let rig: Rig;
let a: Box;
let b: Box;
let owner: Teammate;

beforeAll(async () => {
  rig = await Rig.start();
  owner = await rig.addPerson('olive');
  [a, b] = await Promise.all([rig.addBox('a'), rig.addBox('b', { owner: 'olive' })]);
});
beforeEach(() => {
  const folders = '.claude .claude.json .codex .gemini .config .agents .pi work dotfiles';
  for (const box of [a, b]) {
    for (const name of [...folders.split(' '), '.agentmesh/host/extensions'])
      rmSync(join(box.home, name), { recursive: true, force: true });
    box.write('.agentmesh/config.toml', settings());
    box.project('api');
  }
});
afterEach(() => {
  const folder = join(rig.admin.home, '.agentmesh/hub');
  const stored = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1'));
  expect(SECRET.test(stored.join() + rig.hub.output + a.agent.output)).toBe(false);
});
afterAll(() => rig.close());

const read = (box: Box, path: string) => readFileSync(join(box.home, path), 'utf8');
const json = (box: Box, path: string, value: object) =>
  box.write(path, JSON.stringify(value, null, 2));
const skill = (box: Box, folder: string, body = '') =>
  box.write(
    `${folder}/SKILL.md`,
    `---\nname: ${folder.split('/').at(-1)}\ndescription: Use when: needed\n---\n${body}`,
  );
const hooks = (event: string, command: string, matcher?: string) => ({
  hooks: { [event]: [{ matcher, hooks: [{ type: 'command', command, timeout: 5 }] }] },
});
const inventory = (query = {}) => rig.api.get<ExtensionInventory>('extensions', query);
const names = async (query = {}) =>
  (await inventory(query)).extensions.map(
    ({ agent, kind, name, enabled }) => `${agent} ${kind} ${name}${enabled ? '' : ' off'}`,
  );

/** `words` is VERB HOST AGENT KIND NAME, and then any targets. */
function propose(words: string, api = rig.api, project?: string) {
  const [verb, host, agent, kind, name, ...to] = words.split(' ');
  const body = { agent, kind, name, project, to: verb === 'copy' ? to : undefined };
  return api.call<Proposal>('POST', `hosts/${host}/extensions/${verb}`, body);
}
const confirm = ({ id }: Proposal, api = rig.api) =>
  api.call<Proposal>('POST', `proposals/${id}/confirm?wait=30`);
async function change(words: string) {
  const { steps } = await confirm(await propose(words));
  for (const step of steps) expect(step).toMatchObject({ state: 'done' });
  return steps;
}

describe('the inventory', () => {
  it('has every kind, global and per project, and the names of secrets only', async () => {
    skill(a, '.agents/skills/common');
    skill(a, 'work/api/.claude/skills/local');
    a.write('.claude/agents/x.md', '\ufeff---\r\nname: "reviewer"\r\n---\r\n');
    a.write('.claude/CLAUDE.md', 'hush');
    a.write(`.claude/projects/${a.project('api').replace(/\W/g, '-')}/memory/MEMORY.md`, 'hush');
    json(a, '.claude/settings.json', {
      env: { KEY: 'hush' },
      enabledPlugins: { 'lint@market': false },
      ...hooks('Stop', 'TOKEN=hush bash ~/bin/notify.sh hush'),
    });
    a.write('.codex/config.toml', '[mcp_servers.db]\ncommand = "db"\nenv = { DB_PASS = "hush" }\n');
    a.write('work/api/.codex', '');
    const listed = await rig.admin.json<Extension[]>('extensions', 'list');
    expect(JSON.stringify(listed)).not.toMatch(SECRET);
    expect(listed).toContainEqual(
      expect.objectContaining({ host: 'a', agent: 'codex', name: 'db', secrets: ['DB_PASS'] }),
    );
    expect((await inventory()).hosts.flatMap(({ problems }) => problems)).toEqual([]);
    expect((await names({ host: 'a' })).sort()).toEqual([
      'claude hook Stop:notify.sh',
      'claude memory MEMORY.md',
      'claude plugin lint@market off',
      'claude rules CLAUDE.md',
      'claude settings settings.json',
      'claude skill local',
      'claude subagent reviewer',
      'codex mcp db',
      'codex settings config.toml',
      'codex skill common',
      'shared skill common',
    ]);
  });

  it('reports a file that does not parse, leaves it alone, and lists the rest', async () => {
    a.write('.codex/config.toml', '[mcp_servers.db]\nkey = hush x\n');
    skill(a, '.codex/skills/tides');
    const { code, stdout, stderr } = await rig.admin.run(['extensions', 'list']);
    expect([code, stdout]).toEqual([0, expect.stringMatching(/a +codex +skill +tides +enabled/)]);
    expect(stderr).toMatch(/^a: ~\/.codex\/config.toml does not parse at line 2[^\n]*\n$/);
    await expect(propose('disable a codex skill tides')).rejects.toThrow(/does not parse/);
    await expect(propose('disable a codex mcp db')).rejects.toThrow(/does not parse/);
  });

  it('keeps out of what is excluded, even through a link or a context line', async () => {
    a.write('.agentmesh/config.toml', settings({ exclude: '"~/work", "~/.gemini"' }));
    skill(a, 'work/api/.claude/skills/local');
    skill(a, '.claude/skills/open');
    symlinkSync(
      join(a.project('api'), '.claude/skills/local'),
      join(a.home, '.claude/skills/link'),
    );
    const projects = { [a.project('hush-client')]: {} };
    a.write('.claude.json', JSON.stringify({ projects, mcpServers: { db: { command: 'db' } } }));
    expect(await names({ host: 'a' })).toEqual(['claude skill open', 'claude mcp db']);
    await change('disable a claude mcp db');
    await expect(propose('copy a claude skill open a:gemini')).rejects.toThrow(/host.exclude/);
    await expect(propose('remove a claude skill local', rig.api, 'api')).rejects.toThrow(
      /no workspace/,
    );
  });

  it('tells a chat what differs, in either language, on the hosts that the person reaches', async () => {
    skill(a, '.claude/skills/tides', 'One way.');
    skill(b, '.claude/skills/tides', 'Another.');
    for (let index = 0; index < 11; index++) skill(a, `.claude/skills/only${index}`);
    await rig.addPerson('vera', 'viewer', ['b']);
    const chat = await rig.chat();
    expect(await chat.from('olive', 'extensions')).toMatch(
      /- skill tides\n +on: a \(claude\)\n +different: b \(claude\)\n[^]*missing: b \(claude\)/,
    );
    expect((await chat.from('olive', 'more')).match(/- skill/g)).toHaveLength(2);
    expect(await chat.from('olive', '扩展 B 技能')).toMatch(/扩展共 1 个/);
    expect(await chat.from('vera', 'Extensions.')).not.toMatch(/only|a \(/);
  });
});

describe('a change', () => {
  beforeEach(() => void skill(b, '.claude/skills/tides'));

  it('needs the host to allow it, when it is proposed and when it is carried out', async () => {
    const pending = await propose('remove b claude skill tides');
    b.write('.agentmesh/config.toml', 'host.manage_extensions = false\n');
    await expect(propose('remove b claude skill tides')).rejects.toThrow(/manage_extensions/);
    expect((await confirm(pending)).steps[0]!.reason!.key).toBe('extensions-unmanaged');
    b.write('.agentmesh/config.toml', settings({ mode: 'read-only' }));
    await expect(propose('remove b claude skill tides')).rejects.toThrow(/read-only/);
    b.write('.agentmesh/config.toml', settings());
    await until(() => propose('remove b claude skill tides'));
    expect(await names()).toEqual(['claude skill tides']);
  });

  it("needs an admin or the host's owner: to propose, to confirm, and at dispatch", async () => {
    const setOwner = (name: string) => rig.api.call('PATCH', 'hosts/b', { owner: name });
    const other = await rig.addPerson('otto');
    await expect(propose('remove b claude skill tides', other.api)).rejects.toThrow(
      /Only an admin/,
    );
    const voided = await propose('remove b claude skill tides', owner.api);
    await setOwner('otto');
    await expect(confirm(voided, owner.api)).rejects.toThrow(/no longer/);
    await setOwner('olive');
    const pending = await propose('remove b claude skill tides', owner.api);
    await b.agent.stop();
    await rig.hostIs('b', 'offline');
    expect((await inventory()).hosts[1]!.problems).toMatchObject([{ key: 'host-offline' }]);
    await owner.api.call('POST', `proposals/${pending.id}/confirm`);
    await setOwner('otto');
    expect((await rig.step(pending, undefined, owner.api)).reason!.key).toBe('access-lost');
    await Promise.all([setOwner('olive'), b.startAgent()]);
    await rig.hostIs('b', 'online');
    expect(await names()).toEqual(['claude skill tides']);
  });

  it('stops if a file changed since the proposal, even in a part that is masked', async () => {
    json(b, '.claude/settings.json', { env: { KEY: 'hush1' } });
    const pending = [
      await propose('disable b claude skill tides'),
      await propose('remove b claude skill tides'),
    ];
    json(b, '.claude/settings.json', { env: { KEY: 'hush2' } });
    skill(b, '.claude/skills/tides', 'More.');
    for (const each of pending)
      expect((await confirm(each)).steps[0]).toMatchObject({
        state: 'failed',
        reason: { key: 'extension-file-changed' },
      });
    expect(await names({ kind: 'skill' })).toEqual(['claude skill tides']);
  });

  it('shows its diff, follows a linked dotfile, and keeps its mode, comments and line ends', async () => {
    const text = '# hush\r\n[mcp_servers.db] # mine\r\ncommand = "db"\r\nargs = ["hush"]\r\n';
    const real = b.write('dotfiles/codex.toml', text, 0o640);
    mkdirSync(join(b.home, '.codex'));
    symlinkSync(real, join(b.home, '.codex/config.toml'));
    const words = ['extensions', 'disable', 'B', 'Codex', 'MCP', 'DB'];
    const { stderr } = await rig.admin.run(words, { input: 'y\n' });
    expect(stderr).toMatch(/Disable mcp db \(codex\) on olive's b\?\n.*→ ~\/dotfiles\/codex.toml/);
    expect(stderr).toMatch(/^ args = \["•••"\]\n\+enabled = false$/m);
    expect(readFileSync(real, 'utf8')).toBe(`${text}enabled = false\r\n`);
    expect(lstatSync(join(b.home, '.codex/config.toml')).isSymbolicLink()).toBe(true);
    expect(statSync(real).mode & 0o777).toBe(0o640);
  });

  const SERVERS = `\ufeff{\r\n\t"mcpServers": {\r\n\t\t"x": {"command":"x", /* hush */ "env":{"K":"hush"}}, // of x\r\n\t\t"y": {"url": "https://example.com/?key=hush"}\r\n\t},\r\n\t"end": 1\r\n}`;
  const HOOKS = `{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"x --token hush"},\n{"type":"command","command":"y"}]}]}}`;
  it.each([
    ['claude mcp', '.claude.json', SERVERS, ''],
    ['claude hook', '.claude/settings.json', HOOKS, 'Stop:'],
    ['claude plugin', '.claude/settings.json', '{"enabledPlugins":{"x":true,"y":true}}', ''],
    ['claude mcp', 'work/api/.mcp.json', SERVERS, ''],
    ['gemini mcp', '.gemini/settings.json', SERVERS, ''],
    ['codex hook', '.codex/hooks.json', HOOKS, 'Stop:'],
    [
      'codex mcp',
      '.codex/config.toml',
      "[mcp_servers.x]\nenabled=true\nurl='u'\n\n# y\n[mcp_servers.y]\nurl='u'",
      '',
    ],
    [
      'opencode plugin',
      '.config/opencode/opencode.jsonc',
      '{"plugin":["x@1.0.0", "y", "z",],}',
      '',
    ],
  ])('leaves a %s in %s byte-identical once it is undone', async (what, path, text, prefix) => {
    b.write(path, text);
    const files = () =>
      readdirSync(b.home, { recursive: true }).filter((each) =>
        /^(\.c|\.g|work).*\.(json|toml)$/.test(each),
      );
    const before = files();
    for (const [verb, undo, order] of [
      ['disable', 'enable', 'xy'],
      ['remove', 'restore', 'yx'],
    ]) {
      for (const name of 'xy') await change(`${verb} b ${what} ${prefix}${name}`);
      expect((await names({ removed: true })).filter((each) => each.startsWith(what))).toEqual(
        expect.arrayContaining([`${what} ${prefix}x off`, `${what} ${prefix}y off`]),
      );
      for (const name of order) await change(`${undo} b ${what} ${prefix}${name}`);
      expect(read(b, path)).toBe(text);
      expect(files()).toEqual(before);
    }
  });

  it('keeps the same hooks off where a switch names one by its place', async () => {
    b.write('.codex/hooks.json', HOOKS);
    await change('disable b codex hook Stop:x');
    await change('remove b codex hook Stop:x');
    expect(await names({ kind: 'hook' })).toEqual(['codex hook Stop:y']);
    await change('restore b codex hook Stop:x');
    expect(await names({ kind: 'hook' })).toEqual(['codex hook Stop:x off', 'codex hook Stop:y']);
  });

  it('is undone around what others have written since', async () => {
    b.write('.claude.json', SERVERS);
    await change('disable b claude mcp x');
    b.write('.claude.json', read(b, '.claude.json').replace('"end": 1', '"end": 2'));
    await change('enable b claude mcp x');
    expect(read(b, '.claude.json')).toBe(SERVERS.replace('"end": 1', '"end": 2'));
  });

  it('brings back the restriction that a switch replaced', async () => {
    const path = '.config/opencode/opencode.json';
    json(b, path, { permission: { skill: { tides: 'ask' } } });
    await change('disable b opencode skill tides');
    b.write(path, JSON.stringify(JSON.parse(read(b, path))));
    await change('enable b opencode skill tides');
    expect(read(b, path)).toBe('{"permission":{"skill":{"tides":"ask"}}}');
  });

  it('turns a shared skill off for one agent, and removes it only for all', async () => {
    skill(b, '.agents/skills/common');
    for (const folder of ['.codex', '.gemini']) mkdirSync(join(b.home, folder));
    await change('disable b codex skill common');
    expect(await names({ name: 'common' })).toEqual([
      'codex skill common off',
      'gemini skill common',
      'shared skill common',
    ]);
    await expect(propose('remove b gemini skill common')).rejects.toThrow(
      /Name shared as the agent/,
    );
    await change('remove b shared skill common');
    expect(await names({ name: 'common' })).toEqual([]);
    await change('restore b shared skill common');
    expect(await names({ name: 'common' })).toHaveLength(3);
  });

  it("tells hooks with one program apart, and leaves agentmesh's own alone", async () => {
    const Stop = ['say a', 'say b'].flatMap((command) => hooks('Stop', command).hooks.Stop!);
    json(b, '.claude/settings.json', { hooks: { Stop } });
    await b.ok('hooks', 'install');
    const [first, , ours] = (await inventory({ kind: 'hook' })).extensions;
    await change(`disable b claude hook ${first!.name}`);
    expect(read(b, '.claude/settings.json').match(/say \w/g)).toEqual(['say b']);
    await change(`enable b claude hook ${first!.name}`);
    await expect(propose(`remove b claude hook ${ours!.name}`)).rejects.toThrow(/agentmesh hooks/);
  });
});

describe('a copy', () => {
  it('of a server is translated, shows its whole command, and names its secrets', async () => {
    const db = { command: 'npx', args: ['-y', 'db-mcp'], env: { DB_PASS: 'hush', DEBUG: 'true' } };
    const web = {
      type: 'http',
      url: 'https://example.com',
      headers: { Authorization: 'Bearer hush' },
    };
    json(a, '.claude.json', { mcpServers: { db, web } });
    const words = 'extensions copy a claude mcp db --to b:codex,b:opencode --to b --yes';
    const { stderr } = await rig.admin.run(words.split(' '));
    expect(stderr).toMatch(
      /\+command = "npx"\n\+args = \[ ?"-y", "db-mcp" ?\][^]*not copied: DB_PASS\./,
    );
    await change('copy a claude mcp web b:codex b:gemini:api');
    expect(read(b, '.codex/config.toml')).toMatch(
      /env_vars = \[ ?"DB_PASS" ?\][^]*\[mcp_servers.web\][^]*bearer_token_env_var = "WEB_AUTHORIZATION"/,
    );
    expect(JSON.parse(read(b, '.config/opencode/opencode.json')).mcp.db).toEqual({
      type: 'local',
      command: ['npx', '-y', 'db-mcp'],
      environment: { DB_PASS: '{env:DB_PASS}', DEBUG: 'true' },
    });
    expect(read(b, 'work/api/.gemini/settings.json')).toContain('"Bearer ${WEB_AUTHORIZATION}"');
    const { extensions } = await inventory({ kind: 'mcp' });
    expect(extensions).toHaveLength(7);
    expect(new Set(extensions.map(({ digest }) => digest)).size).toBe(2);
    await expect(propose('copy a claude mcp db b')).rejects.toThrow(/already there/);
  });

  it('of a hook has its event, matcher, timeout and variables translated', async () => {
    const command = `$CLAUDE_PROJECT_DIR/check -H 'X-Key: hush' \u202e`;
    json(a, '.claude/settings.json', hooks('PreToolUse', command, 'Bash|Edit'));
    const [{ action }] = await change('copy a claude hook PreToolUse:check b:gemini');
    expect(action.files[0].diff).toContain('\\u{202e}');
    const written = `$GEMINI_PROJECT_DIR/check -H 'X-Key: '"\${HOOK_X_KEY}"'' \u202e`;
    expect(JSON.parse(read(b, '.gemini/settings.json')).hooks).toEqual({
      BeforeTool: [
        {
          matcher: 'run_shell_command|replace',
          hooks: [{ type: 'command', command: written, timeout: 5000 }],
        },
      ],
    });
  });

  it.each([
    ['claude mcp old b:codex', /b:codex: .* over sse/],
    ['claude mcp keyed b:codex', /cannot fill in KEYED_API_KEY/],
    ['claude mcp keyed b:pi', /pi has no place for a mcp/],
    ['gemini mcp picky b:claude', /no equivalent of includeTools/],
    ['gemini hook BeforeModel:log b:claude', /no event like BeforeModel/],
    ['claude hook PreToolUse:log b:gemini', /matcher "mcp__/],
    ['claude hook PreToolUse:log b:opencode', /no place for a hook/],
    ['claude settings settings.json b', /Only a skill/],
    ['claude mcp old a', /other than the source/],
    ['claude mcp old b:claude:/etc', /no workspace or session in \/etc/],
  ])('of %s is refused with the reason', async (words, reason) => {
    const old = { type: 'sse', url: 'https://example.com' };
    json(a, '.claude.json', {
      mcpServers: { old, keyed: { command: 'x', args: ['--api-key', 'hush'] } },
    });
    json(a, '.claude/settings.json', hooks('PreToolUse', 'log', 'mcp__.*'));
    const mcpServers = { picky: { command: 'x', includeTools: ['one'] } };
    json(a, '.gemini/settings.json', { mcpServers, ...hooks('BeforeModel', 'log') });
    await expect(propose(`copy a ${words}`)).rejects.toThrow(reason);
  });

  it('of a skill shows its files, leaves secret ones behind, and keeps what it replaces', async () => {
    skill(a, '.claude/skills/tides', 'New.');
    a.write('.claude/skills/tides/bin/run', 'echo tide\n', 0o755);
    a.write('.claude/skills/tides/logo.png', Buffer.of(0, 255));
    a.write('.claude/skills/tides/.env', 'KEY=hush');
    skill(b, '.claude/skills/tides', 'Old.');
    const { stderr } = await rig.admin.run(
      'extensions copy a claude skill tides --to b -y'.split(' '),
    );
    expect(stderr).toMatch(
      /\+New\.[^]*tides\/bin\/run:\n```\nnew file mode 755\n\+echo tide[^]*caches: \.env/,
    );
    const folder = join(b.home, '.claude/skills/tides');
    expect(readdirSync(folder).sort()).toEqual(['SKILL.md', 'bin', 'logo.png']);
    expect(readFileSync(join(folder, 'logo.png'))).toEqual(Buffer.of(0, 255));
    expect(statSync(join(folder, 'bin/run')).mode & 0o100).toBeTruthy();
    await expect(propose('copy a claude skill tides b')).rejects.toThrow(/already there/);
    await change('restore b claude skill tides');
    expect(read(b, '.claude/skills/tides/SKILL.md')).toMatch(/Old/);
  });

  it('of a skill is refused if it holds a secret, links out, or is too large', async () => {
    for (const name of ['keyed', 'linked', 'large']) skill(a, `.claude/skills/${name}`);
    a.write('.claude/skills/keyed/run.sh', 'true\nexport API_KEY=hush1234hush\n');
    symlinkSync(a.write('dotfiles/notes', 'hush'), join(a.home, '.claude/skills/linked/notes'));
    a.write('.claude/skills/large/data', 'x '.repeat(300_000));
    await expect(propose('copy a claude skill keyed b')).rejects.toThrow(/^Line 2 of run.sh seems/);
    await expect(propose('copy a claude skill linked b')).rejects.toThrow(/notes leads out/);
    await expect(propose('copy a claude skill large b')).rejects.toThrow(/512 KB/);
  });

  it('of a skill cannot write outside its folder, whatever the source sends', async () => {
    const invitation = await rig.api.call('POST', 'hosts', { name: 'odd' });
    const invited = new RawClient({ url: rig.url, token: invitation.token });
    const { token } = await invited.call('POST', 'hosts/join');
    const socket = openSocket({ url: rig.url, token }, '/hosts', () => {});
    await until(() => socket.connected);
    const file = (path: string) => ({ path, content: '', encoding: 'utf8', executable: false });
    const cases = [
      ['x', '../out'],
      ['x', `${b.home}/out`],
      ['x', 'a/../../out'],
      ['..', 'out'],
      ['x/y', 'out'],
    ];
    for (const [folder, path] of cases) {
      const content = {
        kind: 'skill',
        folder,
        files: [file('SKILL.md'), file(path!)],
        leftOut: [],
      };
      socket.once('extensions.export', (_, ack) =>
        ack({ ok: true, value: { name: 'x', content } }),
      );
      await expect(propose('copy odd claude skill x b')).rejects.toThrow(/leads out/);
    }
    socket.close();
    await rig.api.call('DELETE', 'hosts/odd');
    expect(existsSync(join(b.home, '.claude'))).toBe(false);
  });
});

it('the console shows the matrix, and fills a gap in it', async () => {
  skill(a, '.claude/skills/tides');
  skill(b, '.claude/skills/other');
  b.write('.codex/config.toml', 'broken');
  const browser = await Browser.start(rig.account('browser'));
  try {
    const tab = await browser.signedIn(rig.api);
    await tab.find('link', 'Extensions').click();
    await tab.shows(/config.toml does not parse/);
    await tab.find('button', 'b claude 1 enabled 1 missing').waitFor();
    await tab.press(/^skill tides/);
    await tab.press('b claude missing');
    await tab.press('Copy here');
    expect(await tab.confirm()).toMatch(/Install skill tides[^]*SKILL.md[^]*\+name: tides/);
    await tab.press('b claude enabled');
    await tab.press('Disable');
    expect(await tab.confirm()).toMatch(/"tides": "off"/);
    await tab.find('button', 'b claude disabled').waitFor();
    expect(await tab.faults()).toEqual([]);
    await tab.page.setViewportSize(SCREENS.phone.viewport);
    expect(await tab.faults()).toEqual([]);
  } finally {
    await browser.close();
  }
});
