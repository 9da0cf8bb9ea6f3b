import { readFileSync } from 'node:fs';

export const ENTER = '\r';
export const ESCAPE = '\x1b';
export const CTRL_C = '\x03';
export const SHIFT_TAB = '\x1b[Z';

const NAMED: Record<string, string> = {
  enter: ENTER,
  return: ENTER,
  escape: ESCAPE,
  esc: ESCAPE,
  tab: '\t',
  space: ' ',
  backspace: '\x7f',
  ...Object.fromEntries(['P', 'Q', 'R', 'S'].map((code, at) => [`f${at + 1}`, `\x1bO${code}`])),
  ...Object.fromEntries(
    [15, 17, 18, 19, 20, 21, 23, 24].map((code, at) => [`f${at + 5}`, `\x1b[${code}~`]),
  ),
};

/** These are the bits that the kitty keyboard protocol gives the modifiers. */
const [SHIFT, ALT, CTRL, SUPER] = [1, 2, 4, 8];
const MODIFIERS: Record<string, number> = {
  shift: SHIFT,
  alt: ALT,
  meta: ALT,
  opt: ALT,
  option: ALT,
  ctrl: CTRL,
  control: CTRL,
  cmd: SUPER,
  command: SUPER,
  super: SUPER,
};

/** Returns what a terminal sends for a binding such as `ctrl+s`, `alt-enter` or `ctrl+x ctrl+e`. */
export function bytesOf(binding: string): string | undefined {
  const strokes = binding.trim().toLowerCase().split(/\s+/).map(strokeBytes);
  return strokes.includes(undefined) ? undefined : strokes.join('');
}

/**
 * Picks among the bindings of one action. The usual key wins while it is still among them, and
 * then the shortest, which the oldest versions understand too.
 */
export function keyAmong(bindings: readonly string[], usual: string): string | undefined {
  const keys = bindings.flatMap((binding) => bytesOf(binding) ?? []);
  return keys.includes(usual) ? usual : keys.sort((a, b) => a.length - b.length)[0];
}

/** Reads a setting that, if it is there, replaces the usual key with one binding or a list. */
export function keyFrom(setting: unknown, usual: string): string | undefined {
  const bindings = [setting].flat();
  return bindings.every((each) => typeof each === 'string') ? keyAmong(bindings, usual) : usual;
}

/** An agent keeps its usual keys when it cannot read the file, so `parse` must be as strict as its own. */
export function readBindings(path: string, parse: (text: string) => unknown = JSON.parse): unknown {
  try {
    return parse(readFileSync(path, 'utf8'));
  } catch {
    return undefined;
  }
}

function strokeBytes(stroke: string): string | undefined {
  const names = stroke.split(/[+-](?=.)/);
  const name = names.pop()!;
  const key = name.length === 1 ? name : NAMED[name];
  const held = names.reduce((bits, each) => bits + (MODIFIERS[each] ?? NaN), 0);
  if (key === undefined || Number.isNaN(held)) return undefined;
  if (held === 0) return key;
  if (held === SHIFT && name === 'tab') return SHIFT_TAB;
  // Ctrl with H, I or M would arrive as Backspace, Tab or Enter.
  if (held === CTRL && /^[a-gj-ln-z[\\\]]$/.test(key))
    return String.fromCharCode(key.charCodeAt(0) & 0x1f);
  if (key.length > 1) return undefined;
  return held === ALT ? ESCAPE + key : `\x1b[${key.charCodeAt(0)};${held + 1}u`;
}
