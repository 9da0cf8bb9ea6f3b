// What `npm start`, `npm test`, `npm run demo` and `npm run bench` do first on a fresh clone.
// These scripts are plain JavaScript because they run before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');

export function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (error) console.error(`Cannot run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

export function succeeds(command, args) {
  return spawnSync(command, args, { stdio: 'ignore' }).status === 0;
}

function changedAt(path) {
  return statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

export function installPackages(folder, what) {
  const installedAt = changedAt(join(folder, 'node_modules/.package-lock.json'));
  if (installedAt >= changedAt(join(folder, 'package-lock.json'))) return;
  console.log(`Installing ${what} …`);
  // Beneath `npm install --global` these would be inherited, and the packages would go elsewhere.
  const here = ['--global=false', '--location=project', '--prefix', '.'];
  run('npm', ['ci', ...here, '--include=dev', '--ignore-scripts', '--loglevel=error'], {
    cwd: join(root, folder),
  });
}

export function buildIfStale() {
  const sources = ['apps', 'libs', 'web'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => join(folder, file)),
  );
  const builtAt = changedAt('dist/agentmesh.js');
  if ([...sources, 'package-lock.json'].every((file) => changedAt(file) <= builtAt)) return;
  console.log('Building …');
  run(process.execPath, ['scripts/build.mjs']);
}

/** `programs` maps each command, or file, to the system package that provides it. */
export function installPrograms(programs) {
  const missing = Object.entries(programs)
    .filter(([command]) => !succeeds('sh', ['-c', `command -v ${command} || test -f /${command}`]))
    .map(([, systemPackage]) => systemPackage);
  if (missing.length === 0) return;

  const isMac = process.platform === 'darwin';
  console.log(`Installing ${missing.join(', ')} with ${isMac ? 'Homebrew' : 'apt'} …`);
  if (isMac) return run('brew', ['install', ...missing]);
  const script = `apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq ${missing.join(' ')}`;
  if (process.getuid() === 0) run('sh', ['-c', script]);
  else run('sudo', ['sh', '-c', script]);
}

/**
 * Installs a conda-forge package, such as `tmux=3.6a`, unless it is there already. Gives the path of
 * its program, or nothing if micromamba is missing or fails.
 */
export function installFromCondaForge(spec) {
  const prefix = join(root, 'node_modules/.cache', spec.replace('=', '-'));
  const program = join(prefix, 'bin', spec.split('=')[0]);
  if (!existsSync(program) && succeeds('micromamba', ['--version'])) {
    console.log(`Installing ${spec} from conda-forge …`);
    const channel = ['--override-channels', '-c', 'conda-forge'];
    spawnSync('micromamba', ['create', '-q', '-y', '-p', prefix, ...channel, spec], {
      stdio: 'inherit',
    });
  }
  return existsSync(program) ? program : undefined;
}

/** No library does anything by being imported, so a constant can be taken without its schemas. */
export const LIBRARY_SOURCE = /\/libs\/(features|\w+\/src)\//;
