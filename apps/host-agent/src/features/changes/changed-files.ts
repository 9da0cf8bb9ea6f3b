import { constants } from 'node:fs';
import { lstat, readFile, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import type { ChangedFile } from '#features/changes';
import type { Repository } from '../../core/git/read-git.js';
import { SUBMODULE_MODE } from '../../core/git/submodules.js';

/** A change past either of these is too large to review. */
export const LARGE = { bytes: 512 * 1024, lines: 10_000 };
/** A larger file is not compared with its earlier self. */
const COMPARED_BYTES = 8 * 1024 * 1024;
const STATUSES: Record<string, ChangedFile['status']> = { A: 'added', D: 'deleted', R: 'renamed' };
export const DIFF = [
  ['-c', `core.bigFileThreshold=${COMPARED_BYTES}`, '-c', 'core.quotePath=false'],
  ['diff', '--find-renames', '--ignore-submodules=dirty'],
].flat();

/** Lists what differs from `base` in one working tree, but for the paths that are left out. */
export async function changedFiles(
  git: Repository['git'],
  base: string,
  leftOut: string[],
): Promise<ChangedFile[]> {
  const paths = ['--', '.', ...leftOut.map((path) => `:(exclude,literal)${path || '.'}`)];
  const [tracked, others] = await Promise.all([
    git(...DIFF, '--raw', '--numstat', '-z', base, ...paths),
    git('ls-files', '--others', '--exclude-standard', '-z', ...paths),
  ]);
  const untracked = others.split('\0').slice(0, -1);
  return [
    ...parseTracked(tracked),
    ...untracked.map((path): ChangedFile => ({ path, status: 'untracked', added: 0, removed: 0 })),
  ];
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
export async function inspect(root: string, file: ChangedFile): Promise<string | undefined> {
  const path = join(root, file.path);
  const stat = file.status === 'deleted' ? undefined : await lstat(path).catch(() => undefined);
  const isNew = file.status === 'untracked' || file.status === 'added';
  let text: string | undefined;
  if (stat?.isFile()) file.bytes = stat.size;
  if (stat?.isDirectory()) file.summarised ??= 'repository';
  else if (stat && stat.size > (isNew ? LARGE.bytes : COMPARED_BYTES)) file.summarised = 'large';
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
