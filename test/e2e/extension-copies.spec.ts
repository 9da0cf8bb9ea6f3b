import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareExtensions, type ExtensionInventory } from '#features/extensions';
import type { AuditRecord, Proposal } from '#protocol';
import { Rig, type Box, type Teammate } from '../rig/index.js';

const SECRET = /Winter2026|open sesame/;
const PROJECTS = Array.from({ length: 12 }, (_, index) => `p${index}`);

let rig: Rig;
let a: Box;
let b: Box;
let olive: Teammate;

beforeAll(async () => {
  rig = await Rig.start();
  olive = await rig.addPerson('olive');
  [a, b] = await Promise.all([rig.addBox('a'), rig.addBox('b', { owner: 'olive' })]);
  const workspaces = JSON.stringify(PROJECTS.map((name) => b.project(name)));
  for (const box of [a, b])
    box.write(
      '.agentmesh/config.toml',
      `[host]\nmanage_extensions = true\nworkspaces = ${workspaces}`,
    );
});
afterEach(() => expect(SECRET.test(stored() + rig.hub.output)).toBe(false));
afterAll(() => rig.close());

function stored() {
  const folder = join(rig.admin.home, '.agentmesh/hub');
  return readdirSync(folder)
    .filter((name) => name.startsWith('hub.db'))
    .map((name) => readFileSync(join(folder, name), 'latin1'))
    .join();
}
const read = (box: Box, path: string) => readFileSync(join(box.home, path), 'utf8');
const serve = (mcpServers: object) =>
  a.write('.claude.json', JSON.stringify({ mcpServers }, null, 2));
const hook = (...commands: string[]) => {
  const Stop = [{ hooks: commands.map((command) => ({ type: 'command', command })) }];
  a.write('.claude/settings.json', JSON.stringify({ hooks: { Stop } }, null, 2));
};
const listed = async (kind: string, name: string) =>
  (await rig.api.get<ExtensionInventory>('extensions', { kind, name })).extensions;
const run = (words: string, ...more: string[]) =>
  rig.admin.run(['extensions', ...words.split(' '), ...more, '--yes']);

describe('an argument that is not known to be harmless', () => {
  const args = [
    '-y',
    'db-mcp',
    '-p',
    'Winter2026!',
    '--dsn',
    'app:Winter2026@tcp(db)/app',
    'open sesame',
    'sales',
  ];
  const copied = (name: string) => JSON.parse(read(b, '.claude.json')).mcpServers[name].args;

  it('stays on its host, until its owner names it', async () => {
    serve({ db: { command: 'npx', args } });
    const variable = (index: number) => `\${DB_ARGUMENT_${index}}`;
    const start = ['-y', 'db-mcp', '-p', variable(4), '--dsn', variable(6), variable(7)];
    expect((await run('copy a claude mcp db --to b')).stderr).toMatch(
      /not copied: DB_ARGUMENT_4, [^]*--keep/,
    );
    expect(copied('db')).toEqual([...start, variable(8)]);
    expect((await run('copy a claude mcp db --to b --keep sales')).code).toBe(0);
    expect(copied('db')).toEqual([...start, 'sales']);
    expect(new Set((await listed('mcp', 'db')).map(({ digest }) => digest)).size).toBe(1);
    expect((await run('copy a claude mcp db --to b --keep sales')).stderr).toMatch(/already there/);
  });

  it('cannot be guessed at by somebody else, or from its digest', async () => {
    serve({ vault: { command: 'vault', args: ['open sesame'] } });
    const body = { agent: 'claude', kind: 'mcp', name: 'vault', to: ['b'], keep: ['open sesame'] };
    await expect(olive.api.call('POST', 'hosts/a/extensions/copy', body)).rejects.toThrow(
      /Only an admin or root/,
    );
    const before = await listed('mcp', 'vault');
    serve({ vault: { command: 'vault', args: ['another'] } });
    expect(await listed('mcp', 'vault')).toEqual(before);
  });

  it('makes two servers differ, but only for somebody who may change both', async () => {
    const crm = (name: string) => ({ crm: { command: 'crm', args: [name] } });
    const standings = async ({ api }: Rig | Teammate) => {
      const inventory = await api.get<ExtensionInventory>('extensions', { name: 'crm' });
      expect(JSON.stringify(inventory)).not.toContain('variant');
      return compareExtensions(inventory)[0]!.cells.flatMap(({ extension, standing }) =>
        extension ? standing : [],
      );
    };
    serve(crm('sales'));
    b.write('.claude.json', JSON.stringify({ mcpServers: crm('staff') }));
    expect(await standings(rig)).toEqual(['enabled', 'different']);
    expect(await standings(olive)).toEqual(['enabled', 'enabled']);
    expect((await run('copy a claude mcp crm --to b')).stderr).toMatch(/differs at most[^]*--keep/);
    await run('copy a claude mcp crm --to b --keep sales');
    expect(await standings(rig)).toEqual(['enabled', 'enabled']);
  });

  it('is in no diff', async () => {
    serve({ db: { command: 'npx', args }, web: { url: 'https://example.com/Winter2026/mcp' } });
    for (const verb of ['remove', 'restore']) {
      expect((await run(`${verb} a claude mcp db`)).stderr).toMatch(
        /"db-mcp",\s+[+-] +"-p",\s+[+-] +"•••"/,
      );
      expect((await run(`${verb} a claude mcp web`)).stderr).toContain('example.com/•••/mcp');
    }
  });

  it('stops the copy of a hook, which would do something else without it', async () => {
    hook('unlock "open sesame"', 'say done');
    const refused = await run('copy a claude hook Stop:unlock --to b');
    expect(refused.stderr).toMatch(/may be a secret: unlock •••\..*--keep/);
    expect((await run('copy a claude hook Stop:say --to b --keep', 'say done')).code).toBe(0);
    expect(read(b, '.claude/settings.json')).toContain('"say done"');
  });

  it('still tells two hooks apart', async () => {
    hook('unlock Winter2026', 'unlock other');
    const [first] = await listed('hook', 'unlock');
    await run(`remove a claude hook ${first!.name}`);
    expect(read(a, '.claude/settings.json').match(/unlock \w+/g)).toEqual(['unlock other']);
    await run(`restore a claude hook ${first!.name}`);
    expect(read(a, '.claude/settings.json').match(/unlock \w+/g)).toHaveLength(2);
  });
});

it.each(['npx -y @scope/pkg', 'uvx x', 'docker run -i --rm image'])(
  'copies the ordinary server `%s` as it is, even to an agent without variables',
  async (line) => {
    const [command, ...args] = line.split(' ');
    serve({ [command!]: { command, args } });
    const { code, stderr } = await run(`copy a claude mcp ${command} --to b:codex`);
    expect([code, stderr]).toEqual([0, expect.not.stringContaining('ARGUMENT')]);
    expect(read(b, '.codex/config.toml')).toContain(args.map((each) => `"${each}"`).join(', '));
  },
);

it('holds a large skill once however many targets it has, and audits only its names, sizes and hashes', async () => {
  const text = `---\nname: big\ndescription: Large\n---\n${'Some more words.\n'.repeat(29_000)}`;
  a.write('.claude/skills/big/SKILL.md', text);
  b.write('work/p3/.claude/skills/big/SKILL.md', 'Old.');
  const before = stored().length;
  const to = PROJECTS.map((name) => `b:claude:${name}`);
  const body = { agent: 'claude', kind: 'skill', name: 'big', to };
  const proposal = await rig.api.call<Proposal>('POST', 'hosts/a/extensions/copy', body);
  expect(JSON.stringify(proposal).length).toBeLessThan(3 * text.length);
  expect(stored().length - before).toBeLessThan(6 * text.length);

  const audit = await rig.admin.json<AuditRecord[]>('audit', '--last', String(to.length));
  const sha256 = createHash('sha256').update(text).digest('hex');
  expect(JSON.stringify(audit).length).toBeLessThan(1500 * to.length);
  for (const { detail } of audit)
    expect(detail.action).toMatchObject({
      change: { content: { files: [{ path: 'SKILL.md', bytes: text.length, sha256 }] } },
    });

  const { stderr } = await rig.admin.run(['confirm', proposal.code, '--yes']);
  expect(stderr.match(/SKILL.md, the same as ~\/work\/p0\//g)).toHaveLength(to.length - 1);
  for (const name of PROJECTS)
    expect(read(b, `work/${name}/.claude/skills/big/SKILL.md`) === text).toBe(true);
  const whole = await rig.admin.json<AuditRecord[]>('audit', '--last', '200');
  expect(JSON.stringify(whole).length).toBeLessThan(text.length / 2);
});
