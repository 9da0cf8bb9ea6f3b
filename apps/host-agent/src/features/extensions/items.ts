import { basename, join, parse } from 'node:path';
import type { Files, HookTable, Item, Location, Plugins, Servers, Skills } from '#agents';
import { isTable, type Table } from '#documents';
import type { PortableHook, PortableServer } from '#features/extensions';
import { digestOf, type Disk } from './disk.js';
import { hookName, portableHook, portableServer, withholdArguments } from './portable.js';
import { maskSecrets } from './secrets.js';
import { headerField, SKILL_FILE } from './skill-copy.js';
import { digestAt } from './tree.js';
import { maskArguments } from './withholding.js';

export interface ReadItem extends Item {
  readonly digest: string;
  /** Unlike the digest, it depends on every argument. It could confirm a guess at one, so nobody is shown it. */
  readonly identity?: string;
  /** It has no known secret, but has all its arguments. */
  readonly portable?: PortableServer | PortableHook;
}

const MAX_DEPTH = 4;

/** Lists what one location holds. */
export function itemsIn(disk: Disk, location: Location): ReadItem[] {
  if ('folder' in location)
    return disk.tryReading(location.folder, () => inFolder(disk, location, location.folder)) ?? [];
  const { kind, file: path } = location;
  const read = (): ReadItem[] => {
    if (!disk.stat(path)?.isFile()) return [];
    if ('at' in location) return entriesIn(disk.document(path).get(location.at), location);
    const digest =
      kind === 'settings' ? digestOf(maskSecrets(disk.document(path).value)) : digestAt(disk, path);
    return [{ name: basename(path), path, at: [], digest }];
  };
  return disk.tryReading(path, read) ?? [];
}

function inFolder(
  disk: Disk,
  location: Files | Skills,
  folder: string,
  above: string[] = [],
): ReadItem[] {
  const { files, marker } =
    location.kind === 'skill' ? { marker: SKILL_FILE, files: undefined } : location;
  const read = (path: string, entry: string): ReadItem[] => {
    const stats = disk.stat(path);
    const isOne = stats?.isDirectory()
      ? marker && disk.stat(join(path, marker))?.isFile()
      : stats?.isFile() && files?.test(entry);
    if (!isOne) {
      const goesOn = location.nested && stats?.isDirectory() && above.length < MAX_DEPTH;
      return goesOn ? inFolder(disk, location, path, [...above, entry]) : [];
    }
    const main = stats!.isDirectory() ? join(path, marker!) : path;
    const own = location.namedInside && headerField(disk.bytes(main)!.toString(), 'name');
    const isText = location.kind === 'rules' || location.kind === 'memory';
    const name = isText ? join(...above, entry) : main === path ? parse(entry).name : entry;
    return [{ name: own || name, path, at: [], digest: digestAt(disk, path) }];
  };
  return disk
    .entries(folder)
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .flatMap(({ name }) => {
      const path = join(folder, name);
      return disk.tryReading(path, () => read(path, name)) ?? [];
    });
}

export function entriesIn(holder: unknown, location: Servers | HookTable | Plugins): ReadItem[] {
  const path = location.file;
  if (location.kind === 'plugin' && Array.isArray(holder)) {
    return holder.map((value: unknown, index) => {
      const safe = maskArguments(value);
      const source = isTable(safe) ? safe.source : [safe].flat()[0];
      // The name leaves out the version, so that two versions show as one plugin that differs.
      const name = String(source).replace(/(?<=\w)@[\w.^~-]+$/, '');
      return { name, path, at: [...location.at, index], value, digest: digestOf(safe) };
    });
  }
  return Object.entries(isTable(holder) ? holder : {}).flatMap(([name, value]): ReadItem[] => {
    if (location.kind === 'hook') return hooksOn(name, value, location);
    const item = { name, path, at: [...location.at, name], value };
    if (location.kind === 'plugin') return [{ ...item, digest: digestOf(name) }];
    const portable = portableServer(name, value, location.format);
    const digest = digestOf(portable ? withholdArguments(name, portable) : maskArguments(value));
    return [{ ...item, portable, digest, identity: digestOf(portable ?? value) }];
  });
}

function hooksOn(event: string, groups: unknown, { file, at, format }: HookTable): ReadItem[] {
  return tablesIn(groups).flatMap(([groupIndex, group]) =>
    tablesIn(group.hooks).map(([index, handler]) => {
      const portable = portableHook(event, group, handler, format);
      return {
        name: hookName(event, handler, format),
        path: file,
        at: [...at, event, groupIndex, 'hooks', index],
        value: handler,
        portable,
        digest: digestOf(
          portable ? withholdArguments(event, portable) : maskArguments([group.matcher, handler]),
        ),
        identity: digestOf(portable ?? maskSecrets([group.matcher, handler])),
      };
    }),
  );
}

function tablesIn(list: unknown): [number, Table][] {
  const entries = Array.isArray(list) ? [...list.entries()] : [];
  return entries.filter((entry): entry is [number, Table] => isTable(entry[1]));
}
