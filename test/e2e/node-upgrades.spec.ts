import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Finding } from '../../apps/cli/src/features/doctor/finding.js';
import { Account } from '../rig/index.js';
import { AGENTMESH } from '../rig/sandbox.js';

/** Each gives where a version of Node is kept, and where its global packages are if that is elsewhere. */
const MANAGERS: Record<string, [node: string, packages?: string]> = {
  Homebrew: ['brew/Cellar/node@22/VERSION', 'brew'],
  nvm: ['.nvm/versions/node/vVERSION'],
  fnm: ['Library/Application Support/fnm/node-versions/vVERSION/installation'],
  Volta: ['.volta/tools/image/node/VERSION', '.volta/tools/image/packages/agentmesh'],
  mise: ['.local/share/mise/installs/node/VERSION'],
};

/** Both agents are installed, and neither has ever run. */
function newUser(): Account {
  const user = new Account("Ann's 升级");
  for (const agent of ['claude', 'opencode'])
    user.write(`bin/${agent}`, '#!/bin/sh\necho 1.0.0', 0o755);
  return user;
}

const readJson = (user: Account, path: string) =>
  JSON.parse(readFileSync(join(user.home, path), 'utf8'));

async function findings(user: Account) {
  const { stdout } = await user.run(['doctor', '--json']);
  return Object.fromEntries((JSON.parse(stdout) as Finding[]).map((each) => [each.check, each]));
}

it.each(Object.entries(MANAGERS))(
  'has a hook and an MCP server that outlast an upgrade of Node by %s',
  async (manager, [nodeFolder, packages = nodeFolder]) => {
    const user = newUser();
    const install = (version: string) => {
      const at = (folder: string) => folder.replace('VERSION', version);
      const wrapper = `#!/bin/sh\necho on ${version}\nexec '${process.execPath}' "$@"`;
      const node = user.write(`${at(nodeFolder)}/bin/node`, wrapper, 0o755);
      const script = user.write(
        `${at(packages)}/lib/agentmesh.mjs`,
        `process.execPath = ${JSON.stringify(node)}; await import(${JSON.stringify(AGENTMESH)});`,
      );
      const folder = join(user.home, at(nodeFolder));
      if (manager === 'Homebrew') {
        mkdirSync(join(user.home, 'brew/opt'), { recursive: true });
        rmSync(join(user.home, 'brew/opt/node@22'), { force: true });
        symlinkSync(folder, join(user.home, 'brew/opt/node@22'));
      }
      return { node, script, folder };
    };
    const old = install('22.1.0');
    for (const command of ['hooks install', 'mcp install opencode'])
      expect(await user.spawn(old.node, [old.script, ...command.split(' ')]).exited).toBe(0);
    install('22.2.0');
    // Homebrew may leave the old one, without the libraries that it needs.
    if (manager !== 'Homebrew') rmSync(old.folder, { recursive: true });

    const hook = readJson(user, '.claude/settings.json').hooks.PermissionRequest[0].hooks[0];
    const [file, ...args] = readJson(user, '.config/opencode/opencode.json').mcp.agentmesh.command;
    const bare = { PATH: '/nowhere' };
    for (const stored of [
      user.spawn('/bin/sh', ['-c', `${hook.command} --help`], bare),
      user.spawn(file, [...args, '--help'], bare),
    ])
      expect([await stored.exited, stored.output]).toEqual([
        0,
        expect.stringMatching(/^on 22\.2\.0\nUsage: agentmesh/),
      ]);
  },
);

it('finds what names a Node that is gone, until it is installed again', async () => {
  const user = newUser();
  const program = ['/gone/22.1.0/bin/node', AGENTMESH];
  const command = `${program.join(' ')} hooks call claude ${user.home}`;
  const files = {
    '.claude/settings.json': { hooks: { PermissionRequest: [{ hooks: [{ command }] }] } },
    '.config/opencode/opencode.json': {
      mcp: { agentmesh: { type: 'local', command: [...program, 'mcp', 'serve', user.home] } },
    },
    '.agentmesh/services/hub.json': { part: 'hub', supervisor: 'detached', program, env: user.env },
  };
  for (const [path, content] of Object.entries(files)) user.write(path, JSON.stringify(content));
  const dead = (remedy: string) => ({ state: 'failed', remedy: `Run \`agentmesh ${remedy}\`.` });
  expect(await findings(user)).toMatchObject({
    'claude hook': dead('hooks install'),
    'opencode mcp': dead('mcp install opencode'),
    'hub service': dead('service install hub'),
  });

  await user.ok('hooks', 'install');
  await user.ok('mcp', 'install', 'opencode');
  expect(await findings(user)).toMatchObject({
    'claude hook': { state: 'ok' },
    'opencode mcp': { state: 'ok' },
  });
});

it('finds what names a Node that is still there, and what runs another version', async () => {
  const user = newUser();
  const command = `${process.execPath} ${AGENTMESH} hooks call claude /home`;
  const hooks = { PermissionRequest: [{ hooks: [{ command }] }] };
  user.write('.claude/settings.json', JSON.stringify({ hooks }));
  await user.ok('mcp', 'install', 'opencode');
  user.write('.agentmesh/bin/agentmesh', '#!/bin/sh\necho 0.0.1');
  expect(await findings(user)).toMatchObject({
    'claude hook': { detail: expect.stringContaining('will stop at its upgrade') },
    'opencode mcp': { detail: expect.stringContaining('version 0.0.1') },
  });
});

it('gives the hook to each agent that is installed but has never run, and to no other', async () => {
  const user = newUser();
  user.env.PATH = join(user.home, 'bin');
  user.write('tools/pi', '#!/bin/sh\necho 1.0.0', 0o755);
  user.write('.profile', 'PATH=~/bin\nalias pi="~/tools/pi"\n');
  expect((await user.ok('hooks', 'install')).match(/^\w+(?=: the hook is in)/gm)!.sort()).toEqual([
    'claude',
    'opencode',
    'pi',
  ]);
});
