import { fold } from '#protocol';

export const MOST_KEYS = 20;

/** These move about in a dialog, and settle nothing. Shift-Tab is left out, since it changes the mode. */
const MOVES = new Map([
  ['up', '\x1b[A'],
  ['down', '\x1b[B'],
  ['right', '\x1b[C'],
  ['left', '\x1b[D'],
  ['tab', '\t'],
]);
const CHOICES = new Map([
  ['enter', '\r'],
  ['escape', '\x1b'],
  ['space', ' '],
]);
const OTHER_NAMES = new Map(
  Object.entries({
    esc: 'escape',
    return: 'enter',
    回车: 'enter',
    空格: 'space',
    上: 'up',
    下: 'down',
    左: 'left',
    右: 'right',
    '↑': 'up',
    '↓': 'down',
    '←': 'left',
    '→': 'right',
  }),
);

/** It gives the key's usual name, or nothing if the word names no key that may be pressed. */
export function keyNamed(word: string): string | undefined {
  const name = OTHER_NAMES.get(fold(word)) ?? fold(word);
  return bytesOfKey(name) && name;
}

export function bytesOfKey(name: string): string | undefined {
  return /^[a-z0-9]$/.test(name) ? name : (MOVES.get(name) ?? CHOICES.get(name));
}

/** A key after one that chooses would land on a screen that nobody was shown. */
export function choosesOnlyLast(keys: string[]): boolean {
  return keys.slice(0, -1).every((key) => MOVES.has(key));
}
