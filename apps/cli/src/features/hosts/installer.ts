// An invitation's command runs this on a machine that has only Node. The hub puts the package first.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

declare const TARBALL: string;

function fail(message: string): never {
  console.error(`agentmesh: ${message} The invitation is still good.`);
  process.exit(1);
}

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 20))
  fail(`This is Node ${process.version}. Install 20.20 or later.`);

const prefix = join(homedir(), '.local');
const bin = join(prefix, 'bin');
const folder = mkdtempSync(join(tmpdir(), 'agentmesh-'));
const tarball = join(folder, 'agentmesh.tgz');
writeFileSync(tarball, TARBALL, 'base64');

console.log(`Installing agentmesh in ${prefix} …`);
const { AGENTMESH_TOKEN: _invitation, ...env } = process.env;
const flags = [
  '--global',
  '--prefix',
  prefix,
  '--ignore-scripts',
  '--no-audit',
  '--no-fund',
  '--loglevel=error',
];
const npm = spawnSync('npm', ['install', ...flags, tarball], {
  env,
  stdio: ['ignore', 'ignore', 'inherit'],
});
rmSync(folder, { recursive: true });
if (npm.status !== 0)
  fail(
    npm.error ? 'npm is missing. Install it.' : 'npm could not install it, for the reason above.',
  );

if (!env.PATH?.split(delimiter).includes(bin))
  console.log(`Add ${bin} to your PATH to run \`agentmesh\` by name.`);
const joined = spawnSync(
  process.execPath,
  [join(bin, 'agentmesh'), 'join', ...process.argv.slice(1)],
  { stdio: 'inherit' },
);
process.exit(joined.status ?? 1);
