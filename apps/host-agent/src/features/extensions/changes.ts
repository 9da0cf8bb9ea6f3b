import { randomUUID } from 'node:crypto';
import type { Switch } from '#agents';
import type { Edit, Table } from '#documents';
import type { ExtensionVerb } from '#features/extensions';
import { phrase, Refusal } from '#phrases';
import type { Phrase } from '#protocol';
import type { Draft } from './draft.js';
import type { Shelved } from './shelf.js';
import { identityOf, isLive, type Found, type Live } from './survey.js';
import { turnOff, turnOn } from './switches.js';

/** `found` is all that goes by one name, since the agent would see any that was left. */
type Change = (draft: Draft, found: Found[]) => Phrase[];

export const CHANGES: Record<Exclude<ExtensionVerb, 'copy'>, Change> = {
  disable(draft, found) {
    const on = found.filter(isLive).filter(({ listed }) => listed.enabled);
    if (on.length === 0) throw new Refusal('extension-already-disabled');
    const unswitched = on.filter((each) => !turnOff(draft, switchesOf(each)));
    // An older copy that was set aside must not come back together with this one.
    if (unswitched.length > 0) markRemoved(draft, disabledIn(found));
    setAside(draft, unswitched, false);
    return unswitched.length > 0 ? [phrase('extension-set-aside')] : [];
  },

  enable(draft, found) {
    const live = found.filter(isLive);
    const off = live.filter(({ listed }) => !listed.enabled);
    const aside = ownIn(live).length > 0 ? [] : disabledIn(found);
    if (off.length + aside.length === 0) throw new Refusal('extension-already-enabled');
    for (const each of off) turnOn(draft, switchesOf(each));
    bringBack(draft, aside);
    return [];
  },

  remove(draft, found) {
    const [live, aside] = [found.filter(isLive), disabledIn(found)];
    const own = ownIn(live);
    setAside(draft, own.length + aside.length > 0 ? own : live, true);
    markRemoved(draft, aside);
    const owner = live.find(({ listed }) => listed.owner)?.listed.owner;
    return [
      phrase('extension-kept'),
      ...(owner ? [phrase('extension-also-from', { owner })] : []),
      ...cautions(own),
    ];
  },

  restore(draft, found) {
    const removed = found.filter((each): each is Shelved => !isLive(each) && !!each.listed.removed);
    // Two hooks of one name are two hooks, and not two versions of one.
    const notes = removed[0]!.listed.kind === 'hook' ? [] : makeRoom(draft, found);
    const latest = removed.filter(({ batch }) => batch === removed[0]!.batch);
    const isThere = (shelved: Shelved): boolean =>
      shelved.listed.kind === 'hook' &&
      found.some((each) => isLive(each) && identityOf(each) === identityOf(shelved));
    if (latest.every(isThere)) throw new Refusal('extension-already-there');
    bringBack(draft, latest);
    return notes;
  },
};

/** Whatever has the name now is removed, so that it can be restored later. */
export function makeRoom(draft: Draft, found: Found[]): Phrase[] {
  const [own, aside] = [ownIn(found.filter(isLive)), disabledIn(found)];
  setAside(draft, own, true);
  markRemoved(draft, aside);
  return own.length + aside.length > 0 ? [phrase('extension-replaces')] : [];
}

function switchesOf({ location, item }: Live): Switch[] {
  return location.switches?.(item) ?? [];
}

function ownIn(live: Live[]): Live[] {
  return live.filter(({ listed }) => !listed.owner);
}

function disabledIn(found: Found[]): Shelved[] {
  return found.filter((each): each is Shelved => !isLive(each) && !each.listed.removed);
}

function cautions([first]: Live[]): Phrase[] {
  const caution = first?.location.kind === 'hook' && first.location.format.caution;
  return caution ? [caution] : [];
}

function markRemoved({ shelf }: Draft, shelved: Shelved[]): void {
  shelf.items = shelf.items.map((each) =>
    shelved.some(({ id }) => id === each.id)
      ? { ...each, listed: { ...each.listed, removed: true } }
      : each,
  );
}

function setAside(draft: Draft, live: Live[], removed: boolean): void {
  const batch = Date.now();
  // This goes from the end, so that taking one out of a list does not move the next.
  for (const each of live.toReversed()) {
    const { listed, item } = each;
    if (listed.owner) throw new Refusal('extension-borrowed', { owner: listed.owner });
    const id = randomUUID();
    const entry = item.at.length > 0 ? removeEntry(draft, each) : undefined;
    if (!entry) draft.move('set-aside', item.path, id);
    // A disabled hook is told apart from its namesakes each time that it is listed.
    const name = removed ? listed.name : item.name;
    const shelved = { ...listed, name, enabled: false, removed: removed || undefined };
    draft.shelf.items.unshift({
      id,
      batch,
      listed: shelved,
      identity: item.identity,
      path: item.path,
      entry,
      wasOff: !listed.enabled,
    });
  }
}

/** Takes an entry out of its file, and gives the edit that puts it back. */
function removeEntry(draft: Draft, { location, item: { path, at, value } }: Live): Edit {
  if (location.kind !== 'hook') {
    draft.edit(path, { at });
    return { at, value };
  }
  const groupAt = at.slice(0, -2);
  const group = draft.document(path).get(groupAt) as Table;
  draft.edit(path, { at: (group.hooks as unknown[]).length > 1 ? at : groupAt });
  return { at: groupAt, value: { ...group, hooks: [value] } };
}

function bringBack(draft: Draft, shelved: Shelved[]): void {
  for (const { id, path, entry, undo } of shelved) {
    if (entry) draft.edit(path, entry);
    else draft.move('bring-back', path, id);
    if (undo) draft.hints.push(undo);
    draft.shelf.items = draft.shelf.items.filter((each) => each.id !== id);
  }
}
