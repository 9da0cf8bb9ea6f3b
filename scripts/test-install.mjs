// Installs agentmesh in each way that users can, and then runs test/install on the results.
// Only the installing has the network. What was installed runs in the sandbox.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { buildImage } from '../test/install/image.mjs';
import { JEST, makeScratch, prepareRig, runSandboxed } from './sandbox.mjs';
import { installFromCondaForge, installPrograms, root, run, succeeds } from './setup.mjs';

if (process.platform !== 'linux' || process.getuid() !== 0) {
  console.error(
    'These tests make network namespaces and switch users, so they need Linux and root.',
  );
  process.exit(1);
}
prepareRig();
installPrograms({
  bwrap: 'bubblewrap',
  'systemd-analyze': 'systemd',
  '/usr/share/bash-completion/bash_completion': 'bash-completion',
});

const scratch = makeScratch();
chmodSync(scratch, 0o755);
const at = (name) => join(scratch, name);
const output = (command, args, cwd = root) =>
  execFileSync(command, args, { cwd, encoding: 'utf8' });
const quiet = ['--no-audit', '--no-fund', '--loglevel=error'];

console.log('Packing, and installing the tarball …');
const packed = output('npm', ['pack', '--pack-destination', scratch, ...quiet])
  .trim()
  .split('\n')
  .at(-1);
// With no scripts nothing can be compiled. The cache is for the boxes that join with no network.
run(
  'npm',
  [
    'install',
    '--global',
    '--prefix',
    at('tarball'),
    '--cache',
    at('cache'),
    '--ignore-scripts',
    ...quiet,
    at(packed),
  ],
  { cwd: scratch },
);

console.log('Installing from a git URL …');
const isSource = (path) => !/(^|\/)(node_modules|dist|\.git)$/.test(relative(root, path));
cpSync(root, at('source'), { recursive: true, filter: isSource });
const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
for (const args of [
  ['init', '--quiet'],
  ['add', '.'],
  [...author, 'commit', '-m', 'Test'],
])
  output('git', args, at('source'));
run(
  'npm',
  [
    'install',
    '--global',
    '--prefix',
    at('git'),
    '--install-links',
    ...quiet,
    `git+file://${at('source')}`,
  ],
  { cwd: scratch },
);

console.log("Running the image's build steps …");
buildImage(at('source'), at('image'));
const [compose, ...subcommand] = findCompose();
writeFileSync(
  at('compose.json'),
  output(compose, [...subcommand, '--profile', 'im', 'config', '--format', 'json'], at('source')),
);

await runSandboxed([...JEST, ...process.argv.slice(2), '--roots=test/install'], scratch);

function findCompose() {
  if (succeeds('docker', ['compose', 'version'])) return ['docker', 'compose'];
  const program = installFromCondaForge('docker-compose');
  if (program) return [program];
  console.error('These tests need Docker Compose, or micromamba to install it.');
  process.exit(1);
}
