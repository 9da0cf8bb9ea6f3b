import { createHash } from 'node:crypto';
import { realpathSync, type Stats } from 'node:fs';
import { basename, join } from 'node:path';
import QuickLRU from 'quick-lru';
import { asText } from '#documents';
import { masked, secretsInCommand } from '#secrets';
import { isSecretFile } from '../../core/policy/secret-files.js';
import { digestOf, type Disk } from './disk.js';

export interface TreeFile {
  /** The name is a path from the root of the tree. */
  readonly name: string;
  readonly path: string;
  readonly stats: Stats;
}

/** A tree is what makes up an extension that is a file or a folder. */
export interface Tree {
  readonly files: TreeFile[];
  /** Caches are left out, and so are files that are there to hold secrets. */
  readonly leftOut: string[];
  /** These links lead out of the folder, so they are not followed. */
  readonly strays: string[];
}

const CACHE = /^(\.git|node_modules|__pycache__|\.venv|\.DS_Store)$/;
const MAX_FILES = 2000;
/** A larger file is known by its size. */
const DIGESTED_BYTES = 2 ** 20;

const digests = new QuickLRU<string, { stamp: string; digest: string }>({ maxSize: 20_000 });

export function treeOf(disk: Disk, root: string): Tree {
  const tree: Tree = { files: [], leftOut: [], strays: [] };
  const inside = join(realpathSync(root), '/');
  const visit = (path: string, name: string, ancestors: number[]): void => {
    const stats = tree.files.length < MAX_FILES ? disk.stat(path) : undefined;
    if (stats?.isFile()) tree.files.push({ name: name || basename(root), path, stats });
    if (!stats?.isDirectory() || ancestors.includes(stats.ino)) return;
    for (const entry of disk.entries(path)) {
      const [child, childName] = [join(path, entry.name), join(name, entry.name)];
      if (CACHE.test(entry.name) || isSecretFile(entry.name)) tree.leftOut.push(childName);
      else if (entry.isSymbolicLink() && !leadsInto(disk, child, inside))
        tree.strays.push(childName);
      else visit(child, childName, [...ancestors, stats.ino]);
    }
  };
  visit(root, '', []);
  return tree;
}

function leadsInto(disk: Disk, link: string, folder: string): boolean {
  return !!disk.stat(link) && realpathSync(link).startsWith(folder);
}

/** Several agents read one folder, which a call walks only once. */
export function digestAt(disk: Disk, root: string): string {
  if (!disk.digests.has(root)) disk.digests.set(root, digestOfTree(disk, treeOf(disk, root)));
  return disk.digests.get(root)!;
}

/** Only the files that have changed since the last time are read. */
function digestOfTree(disk: Disk, { files }: Tree): string {
  const each = files.map(({ name, path, stats }) => {
    const stamp = stampOf(stats);
    if (stats.size > DIGESTED_BYTES) return [name, stats.size];
    if (digests.get(path)?.stamp !== stamp) {
      digests.set(path, { stamp, digest: digestOfBytes(disk.bytes(path)!) });
    }
    return [name, digests.get(path)!.digest];
  });
  return digestOf(each);
}

export function digestOfBytes(bytes: Buffer): string {
  const text = asText(bytes);
  return digestOf(
    text ? masked(text, secretsInCommand(text)) : createHash('sha256').update(bytes).digest('hex'),
  );
}

export function stampOf({ ino, size, ctimeMs }: Stats): string {
  return `${ino} ${size} ${ctimeMs}`;
}
