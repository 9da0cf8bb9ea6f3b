import { existsSync, lstatSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import type { AgentAdapter } from '#agents';
import { isWithin, realPath } from '#config';
import { fold } from '#protocol';
import { isSecretFile } from '../policy/secret-files.js';

export interface Bounds {
  readonly cwd: string;
  readonly adapters: readonly AgentAdapter[];
  isExcluded(path: string): boolean;
}

/** Tells whether writing here changes only an ordinary file of the session's working tree. */
export function isOrdinaryFile(path: string, bounds: Bounds): boolean {
  // After a link, `..` leads somewhere else than it seems to.
  if (!isAbsolute(path) || path.split(sep).includes('..') || /\p{C}|^\s|\s$/u.test(path))
    return false;
  try {
    const [tree, file] = [realpathSync.native(bounds.cwd), destinationOf(path)];
    const named = isWithin(path, bounds.cwd) ? relative(bounds.cwd, path) : relative(tree, path);
    const stats = lstatSync(file, { throwIfNoEntry: false });
    return (
      !isWithin(realPath(homedir()), tree) &&
      // A hidden name may be `.git`, or settings that run code. `..` begins with a dot too.
      ![basename(tree), named, relative(tree, file)].some((each) => /(^|\/)\./.test(fold(each))) &&
      // A second hard link may be anywhere.
      (!stats || (stats.isFile() && stats.nlink === 1)) &&
      ![path, file].some((each) => isSecretFile(each) || bounds.isExcluded(each)) &&
      !isInGitDirectory(file) &&
      !isAgentFile(path, file, bounds)
    );
  } catch {
    // A link leads nowhere, or a folder cannot be read.
    return false;
  }
}

/** Unlike `realPath`, it throws where it cannot tell. */
function destinationOf(path: string): string {
  return lstatSync(path, { throwIfNoEntry: false })
    ? realpathSync.native(path)
    : join(destinationOf(dirname(path)), basename(path));
}

/** Git knows its directory by what is in it, whatever its name, so none may be made either. */
function isInGitDirectory(path: string): boolean {
  const folder = dirname(path);
  if (folder === path) return false;
  const isGit = ['HEAD', 'objects'].every((name) => existsSync(join(folder, name)));
  return isGit || basename(path).toUpperCase() === 'HEAD' || isInGitDirectory(folder);
}

/** Case is ignored, as some file systems do. */
function isAgentFile(path: string, file: string, { cwd, adapters }: Bounds): boolean {
  const locations = adapters.flatMap(({ extensions }) =>
    extensions ? [...extensions.locations(), ...extensions.locations(cwd)] : [],
  );
  const places = [
    ...adapters.flatMap(({ storage }) => storage?.path ?? []),
    ...locations.map((each) => ('file' in each ? each.file : each.folder)),
  ];
  // Agents read a project's instructions and settings in its other folders too.
  const names = locations.flatMap((each) =>
    'file' in each && dirname(each.file) === cwd ? nameOf(each.file) : [],
  );
  return (
    places.some((place) => isWithin(fold(file), fold(realPath(place)))) ||
    [path, file].some((each) => names.includes(nameOf(each)))
  );
}

/** An agent may read its settings under either ending, and names only the file that exists. */
function nameOf(path: string): string {
  return fold(basename(path)).replace(/\.jsonc$/, '.json');
}
