// Stands in for a Docker engine: each stage of the Dockerfile is a folder, which bubblewrap makes
// the root, and this machine's /usr and /etc are the base image.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** What the base image would have to fetch. The tests use this machine's tmux, and a stand-in. */
const NOT_RUN = /^apt-get |cc-connect@/;
const NODE = dirname(dirname(process.execPath));

export const IMAGE_PATH = '/usr/local/bin:/node/bin:/usr/bin:/bin';

export function rootedAt(stage) {
  const shared = ['/usr', '/bin', '/lib', '/lib64', '/etc'].flatMap((path) => [
    '--ro-bind-try',
    path,
    path,
  ]);
  return [
    ['--bind', stage, '/', ...shared, '--ro-bind', NODE, '/node'],
    [
      '--bind',
      join(stage, 'local'),
      '/usr/local',
      '--ro-bind',
      join(stage, 'passwd'),
      '/etc/passwd',
      '--ro-bind',
      join(stage, 'group'),
      '/etc/group',
    ],
    ['--dev', '/dev', '--tmpfs', '/tmp', '--unshare-pid', '--proc', '/proc', '--die-with-parent'],
  ].flat();
}

export function buildImage(context, folder) {
  const npmSettings = ['.npm', '.npmrc'].flatMap((name) => [
    '--bind-try',
    join(homedir(), name),
    join(homedir(), name),
  ]);
  let [stage, workdir] = ['', '/'];
  for (const [, instruction, rest] of readFileSync(join(context, 'Dockerfile'), 'utf8').matchAll(
    /^([A-Z]+) (.*)$/gm,
  )) {
    const words = rest.split(' ');
    if (instruction === 'FROM') {
      [stage, workdir] = [join(folder, words[2]), '/'];
      if (words[0].startsWith('node:')) makeBase(stage);
      else execFileSync('cp', ['-a', join(folder, words[0]), stage]);
    } else if (instruction === 'WORKDIR') {
      mkdirSync(join(stage, (workdir = resolve(workdir, rest))), { recursive: true });
    } else if (instruction === 'COPY') {
      const from = words[0].startsWith('--from=')
        ? join(folder, words.shift().slice('--from='.length))
        : context;
      const to = words.pop();
      for (const source of words)
        cpSync(
          join(from, source),
          join(stage, workdir, to, to.endsWith('/') ? source.split('/').at(-1) : ''),
          { recursive: true, verbatimSymlinks: true },
        );
    } else if (instruction === 'RUN' && NOT_RUN.test(rest)) {
      console.log(`Not run here: ${rest}`);
    } else if (instruction === 'RUN') {
      const env = Object.fromEntries(
        Object.entries(process.env).filter(
          ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix)/.test(name),
        ),
      );
      execFileSync(
        'bwrap',
        [
          ...rootedAt(stage),
          ...npmSettings,
          '--chdir',
          workdir,
          '--setenv',
          'PATH',
          IMAGE_PATH,
          'sh',
          '-c',
          rest,
        ],
        { env, stdio: ['ignore', 'ignore', 'inherit'] },
      );
    } else if (instruction === 'USER') {
      writeFileSync(join(stage, 'user'), rest);
    } else if (instruction !== 'CMD') {
      throw new Error(`The stand-in for Docker does not know ${instruction}.`);
    }
  }
}

function makeBase(stage) {
  for (const path of ['local/bin', 'home/node']) mkdirSync(join(stage, path), { recursive: true });
  writeFileSync(
    join(stage, 'passwd'),
    'root:x:0:0::/root:/bin/sh\nnode:x:1000:1000::/home/node:/bin/sh\n',
  );
  writeFileSync(join(stage, 'group'), 'root:x:0:\nnode:x:1000:\n');
  execFileSync('chown', ['1000:1000', join(stage, 'home/node')]);
}
