import { constants, existsSync, realpathSync } from 'node:fs';
import { lstat, readFile, readlink } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import type { ChangedFile, Changes, ChangesQuery } from '#features/changes';
import { Refusal } from '#phrases';
import type { Core } from '../../core/core.js';
import { readGit, type Repository } from '../../core/git/read-git.js';

const MAX_FILES = 1000;
const LARGE = { bytes: 512 * 1024, lines: 10_000 };
/** All the diffs of one result share this budget. */
const DIFF_BUDGET = { chars: 2e6, lines: 30_000 };
const SUBMODULE_MODE = '160000';
const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };
const DIFF = [
  ['-c', `core.bigFileThreshold=${LARGE.bytes}`, '-c', 'core.quotePath=false'],
  ['diff', '--find-renames', '--ignore-submodules=dirty'],
].flat();

/** Says how the working tree around a directory differs from its last commit, less what is excluded. */
export async function changesIn(
  cwd: string,
  { diff, file }: ChangesQuery,
  { home, policy, scratch }: Pick<Core, 'home' | 'policy' | 'scratch'>,
): Promise<Changes> {
  if (!existsSync(cwd)) throw new Refusal('directory-missing', { path: cwd });
  return readGit(cwd, scratch, async ({ root, branch, commit, git }) => {
    if (policy.excludes(root)) throw new Refusal('not-a-repository', { path: cwd });
    if (pathWithin(root, realpathSync(homedir())) !== undefined)
      throw new Refusal('repository-is-home');
    const base = commit ?? (await git('hash-object', '-t', 'tree', '--stdin')).trim();
    const leftOut = [...policy.exclusions.folders, realpathSync(home.root)]
      .flatMap((folder) => pathWithin(root, folder) ?? [])
      .map((path) => `:(exclude,literal)${path || '.'}`);
    const [tracked, others] = await Promise.all([
      git(...DIFF, '--raw', '--numstat', '-z', base, '--', '.', ...leftOut),
      git('ls-files', '--others', '--exclude-standard', '-z', '--', '.', ...leftOut),
    ]);
    const untracked = others.split('\0').slice(0, -1);
    const all = [
      ...parseTracked(tracked),
      ...untracked.map((path): ChangedFile => ({
        path,
        status: 'untracked',
        added: 0,
        removed: 0,
      })),
    ].filter(({ path }) => file === undefined || path === file);
    if (file !== undefined && all.length === 0) throw new Refusal('file-unchanged', { path: file });

    const files = all.slice(0, MAX_FILES);
    const budget = { ...DIFF_BUDGET };
    const fits = ({ added, removed, summarised, bytes = 0 }: ChangedFile): boolean =>
      (diff || file !== undefined) &&
      !summarised &&
      (budget.lines -= added + removed) >= 0 &&
      (budget.chars -= Math.min(bytes, (added + removed) * 400)) >= 0;
    const toDiff: ChangedFile[] = [];
    for (const each of files) {
      const content = await inspect(root, each);
      if (!fits(each)) continue;
      if (content === undefined) toDiff.push(each);
      else
        each.diff =
          content && `@@ -0,0 +1,${each.added} @@\n${content.replace(/[^\n]*\n|[^\n]+/g, '+$&')}`;
    }
    if (toDiff.length > 0) await addDiffs(git, base, toDiff);
    return { root, branch, commit, files, unlisted: all.length - files.length };
  });
}

function pathWithin(root: string, folder: string): string | undefined {
  const path = relative(root, folder);
  return /^\.\.(\/|$)/.test(path) ? undefined : path;
}

/** Git lists every file's status first, and then every file's counts. */
function parseTracked(output: string): ChangedFile[] {
  const fields = output.split('\0').reverse();
  const files = new Map<string, ChangedFile>();
  for (let field = fields.pop(); field; field = fields.pop()) {
    if (field.startsWith(':')) {
      const status = STATUSES[field.split(' ')[4]![0]!] ?? 'modified';
      const from = status === 'renamed' ? fields.pop() : undefined;
      const path = fields.pop()!;
      const summarised = field.slice(1, 14).includes(SUBMODULE_MODE) ? 'repository' : undefined;
      files.set(path, { path, from, status, added: 0, removed: 0, summarised });
      continue;
    }
    const [, added, removed, named] = /^(\S+)\t(\S+)\t(.*)$/s.exec(field)!;
    const file = files.get(named || fields.splice(-2)[0]!);
    if (!file || file.summarised) continue;
    if (added === '-') file.summarised = 'binary';
    else Object.assign(file, { added: Number(added), removed: Number(removed) });
  }
  return [...files.values()];
}

/** Adds what only the file itself tells. Gives the text of an untracked one, and never follows a link. */
async function inspect(root: string, file: ChangedFile): Promise<string | undefined> {
  const path = join(root, file.path);
  const stat = file.status === 'deleted' ? undefined : await lstat(path).catch(() => undefined);
  let text: string | undefined;
  if (stat?.isFile()) file.bytes = stat.size;
  if (stat?.isDirectory()) file.summarised ??= 'repository';
  else if (stat && stat.size > LARGE.bytes) file.summarised = 'large';
  else if (file.status === 'untracked') {
    const flag = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
    const reading = stat?.isSymbolicLink() ? readlink(path) : readFile(path, { flag });
    text = await reading.then(String, () => undefined);
    if (text === undefined || text.includes('\0')) file.summarised = 'binary';
    else file.added = text.split('\n').length - Number(text === '' || text.endsWith('\n'));
  }
  if (file.added + file.removed > LARGE.lines) file.summarised = 'large';
  return text;
}

async function addDiffs(git: Repository['git'], base: string, files: ChangedFile[]): Promise<void> {
  const paths = files.flatMap(({ path, from }) => (from ? [from, path] : [path]));
  const patch = await git('--literal-pathspecs', ...DIFF, base, '--', ...paths);
  const quoted = (path: string): string => (/["\\\t\n\r]/.test(path) ? JSON.stringify(path) : path);
  const byHeader = new Map(
    files.map((file) => [
      `${quoted(`a/${file.from ?? file.path}`)} ${quoted(`b/${file.path}`)}`,
      file,
    ]),
  );
  let budget = DIFF_BUDGET.chars * 2;
  for (const section of `\n${patch}`.split('\ndiff --git ').slice(1)) {
    const file = byHeader.get(section.split('\n', 1)[0]!);
    if (!file || (budget -= section.length) < 0) continue;
    const hunks = section.indexOf('\n@@ ');
    // With no hunks, it is the mode or the name that changed, which the header says.
    const body = section.slice((hunks < 0 ? section.indexOf('\n') : hunks) + 1);
    file.diff = `${file.diff ?? ''}${body.replace(/\n?$/, '\n')}`;
  }
}
