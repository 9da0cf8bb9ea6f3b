import { basename, join, parse } from 'node:path';
import type { Files, HookTable, Item, Location, Plugins, Servers, Skills } from '#agents';
import { isTable, type Table } from '#documents';
import type { PortableHook, PortableServer } from '#features/extensions';
import { digestOf, type Disk } from './disk.js';
import { hookName, portableHook, portableServer, withheld } from './portable.js';
import { hidden } from './secrets.js';
import { headerField, SKILL_FILE } from './skill-copy.js';
import { digestAt } from './tree.js';
import { concealed } from './withholding.js';

export interface Read extends Item {
  readonly digest: string;
  /** Unlike the digest, it depends on every argument. It could confirm a guess at one, so nobody is shown it. */
  readonly identity?: string;
  /** It has no known secret, but has all its arguments. */
  readonly portable?: PortableServer | PortableHook;
}

const DEEPEST = 4;

/** What one location holds. */
export function itemsIn(disk: Disk, location: Location): Read[] {
  if ('folder' in location)
    return disk.trying(location.folder, () => inFolder(disk, location, location.folder)) ?? [];
  const { kind, file: path } = location;
  const read = (): Read[] => {
    if (!disk.stat(path)?.isFile()) return [];
    if ('at' in location) return entriesIn(disk.document(path).get(location.at), location);
    const digest =
      kind === 'settings' ? digestOf(hidden(disk.document(path).value)) : digestAt(disk, path);
    return [{ name: basename(path), path, at: [], digest }];
  };
  return disk.trying(path, read) ?? [];
}

function inFolder(
  disk: Disk,
  location: Files | Skills,
  folder: string,
  above: string[] = [],
): Read[] {
  const { files, marker } =
    location.kind === 'skill' ? { marker: SKILL_FILE, files: undefined } : location;
  const read = (path: string, entry: string): Read[] => {
    const stats = disk.stat(path);
    const isOne = stats?.isDirectory()
      ? marker && disk.stat(join(path, marker))?.isFile()
      : stats?.isFile() && files?.test(entry);
    if (!isOne) {
      const goesOn = location.nested && stats?.isDirectory() && above.length < DEEPEST;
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
      return disk.trying(path, () => read(path, name)) ?? [];
    });
}

export function entriesIn(holder: unknown, location: Servers | HookTable | Plugins): Read[] {
  const path = location.file;
  if (location.kind === 'plugin' && Array.isArray(holder)) {
    return holder.map((value: unknown, index) => {
      const safe = concealed(value);
      const source = isTable(safe) ? safe.source : [safe].flat()[0];
      // Without its version, so that two versions show as one plugin that differs.
      const name = String(source).replace(/(?<=\w)@[\w.^~-]+$/, '');
      return { name, path, at: [...location.at, index], value, digest: digestOf(safe) };
    });
  }
  return Object.entries(isTable(holder) ? holder : {}).flatMap(([name, value]): Read[] => {
    if (location.kind === 'hook') return hooksOn(name, value, location);
    const item = { name, path, at: [...location.at, name], value };
    if (location.kind === 'plugin') return [{ ...item, digest: digestOf(name) }];
    const portable = portableServer(name, value, location.format);
    const digest = digestOf(portable ? withheld(name, portable) : concealed(value));
    return [{ ...item, portable, digest, identity: digestOf(portable ?? value) }];
  });
}

function hooksOn(event: string, groups: unknown, { file, at, format }: HookTable): Read[] {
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
          portable ? withheld(event, portable) : concealed([group.matcher, handler]),
        ),
        identity: digestOf(portable ?? hidden([group.matcher, handler])),
      };
    }),
  );
}

function tablesIn(list: unknown): [number, Table][] {
  const entries = Array.isArray(list) ? [...list.entries()] : [];
  return entries.filter((entry): entry is [number, Table] => isTable(entry[1]));
}
