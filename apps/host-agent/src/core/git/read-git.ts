import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { Refusal } from '#phrases';
import { snippet } from '#text';
import type { Scratch } from '../scratch.js';

export interface Repository {
  readonly root: string;
  readonly branch?: string;
  readonly commit?: string;
  /** Runs git at the root, and gives what it printed. */
  readonly git: (...args: string[]) => Promise<string>;
}

/** Only these settings are copied. Each says how files are laid out, and none can name a program. */
const COPIED_SETTINGS =
  '^(core\\.(autocrlf|eol|filemode|symlinks|ignorecase|precomposeunicode|excludesfile|sparsecheckout)|extensions\\.objectformat)$';
const LIMITS = { timeout: 20_000, killSignal: 'SIGKILL', maxBuffer: 32 * 1024 * 1024 } as const;

/**
 * Lets `read` run git on a working tree without git ever taking that repository for its own. It gets
 * a scratch one instead, with a copy of the index, the objects on loan, and no settings, hooks or
 * remotes. So there is no filter, driver or monitor to run and nowhere to fetch from, and whatever
 * git locks or writes is thrown away. Only `--ignore-submodules=dirty` keeps it out of submodules.
 */
export async function readGit<Result>(
  cwd: string,
  scratch: Scratch,
  read: (repository: Repository) => Promise<Result>,
): Promise<Result> {
  const { PATH, HOME, XDG_CONFIG_HOME = join(homedir(), '.config') } = process.env;
  // These four read only settings and references.
  const query = (...args: string[]): Promise<string> =>
    run(args, cwd, { PATH, HOME, XDG_CONFIG_HOME });
  const queryOptional = async (...args: string[]): Promise<string | undefined> =>
    (await query(...args).catch(() => '')).trim() || undefined;
  const [places, branch, commit, settings] = await Promise.all([
    query('rev-parse', '--show-toplevel', '--absolute-git-dir', '--git-common-dir'),
    queryOptional('symbolic-ref', '--quiet', '--short', 'HEAD'),
    queryOptional('rev-parse', '--quiet', '--verify', 'HEAD'),
    queryOptional('config', '--null', '--get-regexp', COPIED_SETTINGS),
  ]);
  const [root, own, shared] = places.split('\n') as [string, string, string];
  // `core.worktree` could otherwise have any directory shown as this repository's.
  if (!existsSync(join(root, '.git'))) throw new Refusal('not-a-repository', { path: cwd });
  const common = resolve(cwd, shared);
  const carried = (settings?.split('\0') ?? []).filter(Boolean).map((each) => each.split('\n'));
  const isSha256 = carried.some(([, value]) => value === 'sha256');

  const folder = scratch.makeFolder();
  try {
    for (const name of ['refs', 'objects/info'])
      await mkdir(join(folder, name), { recursive: true });
    await writeFile(join(folder, 'HEAD'), `${commit ?? 'ref: refs/heads/unborn'}\n`);
    await writeFile(join(folder, 'objects/info/alternates'), `${join(common, 'objects')}\n`);
    if (isSha256)
      await writeFile(
        join(folder, 'config'),
        '[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n',
      );
    const indexes = (await readdir(own)).filter((name) => /^(index|sharedindex\.\w+)$/.test(name));
    for (const name of indexes) await copyIfExists(join(own, name), join(folder, name));
    for (const name of ['info/exclude', 'info/attributes', 'shallow'])
      await copyIfExists(join(common, name), join(folder, name));

    const options = [
      ['core.excludesfile', join(XDG_CONFIG_HOME, 'git/ignore')],
      ...carried,
    ].flatMap((setting) => ['-c', setting.join('=').replace(/=~(?=\/)/, () => `=${homedir()}`)]);
    const env = { PATH, GIT_DIR: folder, GIT_WORK_TREE: root, GIT_CONFIG_NOSYSTEM: '1' };
    const git: Repository['git'] = (...args) => run([...options, ...args], root, env);
    return await read({ root, branch, commit, git });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** The copy keeps its time, by which git tells which of an index's entries it cannot trust. */
async function copyIfExists(from: string, to: string): Promise<void> {
  await cp(from, to, { dereference: true, preserveTimestamps: true }).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code !== 'ENOENT') throw error;
    },
  );
}

function run(args: string[], cwd: string, env: NodeJS.ProcessEnv): Promise<string> {
  return new Promise((done, fail) => {
    execFile('git', args, { ...LIMITS, cwd, env }, (error, stdout, stderr) => {
      if (!error) done(stdout);
      else if (error.code === 'ENOENT') fail(new Refusal('command-missing', { command: 'git' }));
      else if (/not a git repository|in a work tree/.test(stderr))
        fail(new Refusal('not-a-repository', { path: cwd }));
      else if (error.killed || typeof error.code === 'string') fail(new Refusal('git-overran'));
      else fail(new Refusal('git-failed', { cause: snippet(stderr) }));
    }).stdin?.end();
  });
}
