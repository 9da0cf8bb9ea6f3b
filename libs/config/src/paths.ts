import { lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';

export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Follows links as far as they lead, since a project may be gone and its transcript not. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (path === dirname(path)) return path;
    const parent = realPath(dirname(path));
    const target = (error as NodeJS.ErrnoException).code === 'ENOENT' && targetOf(path);
    return target ? resolve(parent, target) : join(parent, basename(path));
  }
}

function targetOf(link: string): string | undefined {
  try {
    // Most paths that are gone are no links, and an exception for each would double the cost.
    return lstatSync(link, { throwIfNoEntry: false }) && readlinkSync(link);
  } catch {
    return undefined;
  }
}
