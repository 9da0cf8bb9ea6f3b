import { existsSync } from 'node:fs';
import { adapters, OUR_HOOK, sharedExtensions, type Extensions, type Location } from '#agents';
import type { Table } from '#documents';
import { SHARED, type ExtensionKind, type LocalExtension } from '#features/extensions';
import { grouped } from '#protocol';
import { displayPath, type Disk } from './disk.js';
import { itemsIn, type ReadItem } from './items.js';
import { isWithheld, variablesIn } from './portable.js';
import type { Shelf, Shelved } from './shelf.js';
import { isOff } from './switches.js';

export interface Live {
  readonly listed: LocalExtension;
  readonly location: Location;
  readonly item: ReadItem;
}

/** An extension is found either where its agent looks, or on the shelf. */
export type Found = Live | Shelved;

export const DECLARED = new Map<string, Extensions>([
  ...adapters.flatMap(({ name, extensions }) => (extensions ? [[name, extensions] as const] : [])),
  [SHARED, sharedExtensions],
]);

export function isLive(found: Found): found is Live {
  return 'item' in found;
}

/** The identity is equal for two extensions that are the same in everything but their known secrets. */
export function identityOf(found: Found): string {
  return (isLive(found) ? found.item : found).identity ?? found.listed.digest;
}

export function hasRun(agent: string): boolean {
  return existsSync(DECLARED.get(agent)!.folder());
}

/** Lists what one agent has in one project or, without one, everywhere. */
export function survey(
  disk: Disk,
  shelf: Shelf,
  { agent, project, kind: only }: { agent: string; project?: string; kind?: ExtensionKind },
): Found[] {
  const readsOthers = hasRun(agent);
  const locations = DECLARED.get(agent)!.locations(project);
  const live = locations
    .filter(({ kind, owner }) => kind === (only ?? kind) && (readsOthers || !owner))
    .flatMap((location) =>
      itemsIn(disk, location).map((item): Live => {
        const { kind, owner } = location;
        const { name, path, digest, identity, portable, value } = item;
        const enabled = !location
          .switches?.(item)
          .some((each) => disk.tryReading(each.file, () => isOff(disk.document(each.file), each)));
        const isOurs = kind === 'hook' && OUR_HOOK.test(String((value as Table).command));
        const fixed = kind === 'settings' || isOurs || undefined;
        const listed = { agent, kind, name, project, enabled, owner, digest, fixed };
        const secrets = variablesIn(portable);
        // A copy whose argument comes from a variable may well be the same as any other.
        const isComparable = portable && identity !== digest && !secrets.some(isWithheld);
        const variant = isComparable ? identity : undefined;
        return { location, item, listed: { ...listed, path: displayPath(path), secrets, variant } };
      }),
    );
  const shelved = shelf
    .of(agent, project)
    .filter(({ listed: { kind }, path }) => kind === (only ?? kind) && !disk.policy.excludes(path));
  return disambiguateHooks([...live, ...shelved], shelf);
}

/** Different hooks that run one program on one event each get the start of a hash. */
function disambiguateHooks(found: Found[], shelf: Shelf): Found[] {
  const hooks = grouped(
    found.filter(({ listed }) => listed.kind === 'hook' && !listed.removed),
    ({ listed }) => listed.name,
  );
  return found.map((each) => {
    const { kind, name, digest, removed } = each.listed;
    const rivals = kind === 'hook' && !removed ? hooks.get(name)! : [];
    const others = rivals.filter((rival) => identityOf(rival) !== identityOf(each));
    if (others.length === 0) return each;
    const isShared = others.some(({ listed }) => listed.digest === digest);
    const hash = isShared ? shelf.hash(identityOf(each)) : digest;
    return { ...each, listed: { ...each.listed, name: `${name}~${hash.slice(0, 4)}` } };
  });
}
