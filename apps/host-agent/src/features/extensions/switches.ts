import { isDeepStrictEqual } from 'node:util';
import type { Switch } from '#agents';
import type { Document } from '#documents';
import { Refusal } from '#phrases';
import type { Draft } from './draft.js';

export function isOff(document: Document, each: Switch): boolean {
  return 'off' in each
    ? document.get(each.at) === each.off
    : listedIndexes(document, each).length > 0;
}

/** Gives false when the agent has no switch for it, or its settings are in a form that leaves no room. */
export function turnOff(draft: Draft, [first]: Switch[]): boolean {
  if (!first || ('off' in first && first.isBroad)) return false;
  const document = draft.document(first.file);
  if (isOff(document, first)) return true;
  const edit =
    'off' in first
      ? { at: first.at, value: first.off }
      : { at: [...first.at, -1], value: first.listed };
  if (!document.hasRoomFor(edit.at)) return false;
  // What it replaces may be a restriction, such as "ask", which enabling must bring back.
  if ('off' in first) draft.shelf.replaced[keyOf(first)] = document.get(first.at);
  draft.edit(first.file, edit);
  return true;
}

export function turnOn(draft: Draft, switches: Switch[]): void {
  for (const each of switches) {
    const { file, at } = each;
    const document = draft.document(file);
    if (!isOff(document, each)) continue;
    if ('listed' in each) {
      for (const index of listedIndexes(document, each).reverse())
        draft.edit(file, { at: [...at, index] });
    } else if (each.isBroad) {
      throw new Refusal('extension-all-off', { setting: at.join('.'), path: document.path });
    } else {
      draft.edit(file, { at, value: draft.shelf.replaced[keyOf(each)] ?? each.on });
      delete draft.shelf.replaced[keyOf(each)];
    }
  }
}

function listedIndexes(document: Document, each: Extract<Switch, { listed: unknown }>): number[] {
  const { listed, means = (element) => isDeepStrictEqual(element, listed) } = each;
  const list = document.get(each.at);
  return Array.isArray(list) ? [...list.keys()].filter((index) => means(list[index])) : [];
}

function keyOf({ file, at }: Switch): string {
  return JSON.stringify([file, ...at]);
}
