// Tests, the demo and the benchmarks drive real agents, so they never see the developer's own
// home, environment or tmux server.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildIfStale, installPackages, installPrograms, root, succeeds } from './setup.mjs';

const isLinux = process.platform === 'linux';
const PATH = `${process.env.PATH}:/usr/sbin:/sbin`;

export const JEST = [
  '--experimental-vm-modules',
  '--disable-warning=ExperimentalWarning',
  'node_modules/jest/bin/jest.js',
];

export function prepareRig() {
  process.env.PATH = PATH;
  installPackages('.', 'dependencies');
  installPackages('test/agents', 'the agent CLIs that the tests drive');
  installPrograms(
    isLinux
      ? {
          tmux: 'tmux',
          'redis-server': 'redis-server',
          ip: 'iproute2',
          ps: 'procps',
          lsof: 'lsof',
          openssl: 'openssl',
          git: 'git',
          zsh: 'zsh',
          fish: 'fish',
          chromium: 'chromium',
        }
      : { tmux: 'tmux', 'redis-server': 'redis', fish: 'fish' },
  );
  buildIfStale();
}

/** The command prefix for a network namespace with only loopback, where the system allows one. */
function loopbackOnly() {
  const flags = process.getuid() === 0 ? ['--net', '--mount'] : ['--net', '--map-root-user'];
  if (isLinux && succeeds('unshare', [...flags, 'ip', 'link', 'set', 'lo', 'up'])) {
    return ['unshare', ...flags, 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  }
  console.log('No network namespace is available; the agents are only pointed at loopback.');
  return [];
}

/** Short, because the path of a Unix socket beneath it must fit in about 100 bytes. */
export function makeScratch() {
  return realpathSync(mkdtempSync('/tmp/am-'));
}

export async function runSandboxed(nodeArgs, scratch = makeScratch(), variables = {}) {
  const [command, ...args] = [...loopbackOnly(), process.execPath, ...nodeArgs];
  const child = spawn(command, args, {
    cwd: root,
    stdio: 'inherit',
    env: {
      PATH,
      HOME: scratch,
      TMPDIR: scratch,
      TMUX_TMPDIR: scratch,
      LANG: 'C.UTF-8',
      TERM: process.env.TERM ?? 'dumb',
      AGENTMESH_SANDBOX: scratch,
      ...variables,
    },
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
  const [status] = await once(child, 'exit');
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  process.exit(status ?? 1);
}

/** Bundles a program that is built on the rig, and gives its path. */
export async function bundle(name, source) {
  const { build } = await import('rolldown');
  await build({
    input: { [name]: join(root, source) },
    platform: 'node',
    // The helpers for decorators are built into the bundler, and are not installed.
    external: /^(?!@oxc-project\/runtime)[@\w]/,
    output: { dir: 'dist/rig' },
  });
  return `dist/rig/${name}.js`;
}
