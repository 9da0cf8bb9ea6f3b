import type { Permissions } from './adapter.js';
import { parseCommandLine, takesValues, wordsOf, type Flag } from './command-line.js';

/** The part of a launch that decides what its worker may do. */
interface Limits {
  readonly flags: string[];
  /** False when the worker had a limiting flag that could not be read. */
  readonly isWhole: boolean;
}

export function limitsIn(
  args: readonly string[],
  { flags: table, limiting, widening }: Permissions,
): Limits {
  const { flags } = parseCommandLine(args, table);
  return {
    flags: wordsOf(flags, (name) => limiting.test(name) || widening.test(name)),
    isWhole: true,
  };
}

/**
 * From a command line whose words were joined by spaces, as `ps` gives it. A word of a prompt can
 * pass for a flag there, so only the flags that limit are taken.
 */
export function limitsInJoined(
  line: string | undefined,
  { flags: table, limiting }: Permissions,
): Limits {
  const words = line && wordsIn(line);
  if (!words) return { flags: [], isWhole: false };
  const flags = parseCommandLine(words, table).flags.filter(({ name }) => limiting.test(name));
  const isClear = ({ name, words: [first, ...values] }: Flag): boolean => {
    if (takesValues(table, 'none', name)) return true;
    // A path with a space in it would look just like a value followed by another word.
    const isPath = (word: string): boolean => /^[^({]*\//.test(word);
    const next = words[words.lastIndexOf(first!) + values.length + 1] ?? '-';
    const last = values.at(-1) ?? first!.split('=')[1];
    if (last === undefined || values.slice(0, -1).some(isPath)) return false;
    return next.startsWith('-') || (takesValues(table, 'one', name) && !isPath(last));
  };
  return {
    flags: flags.filter(isClear).flatMap((flag) => flag.words),
    isWhole: flags.every(isClear),
  };
}

/** The host's default command line with a session's own limits, and none of the host's that widen. */
export function withLimits(
  defaults: readonly string[],
  limits: readonly string[],
  { flags: table, widening }: Permissions,
): string[] {
  const { command, flags } = parseCommandLine(defaults, table);
  const own = parseCommandLine([...command, ...limits], table).flags;
  const isReplaced = (name: string): boolean =>
    widening.test(name) || own.some((flag) => flag.name === name);
  return [...command, ...wordsOf(flags, (name) => !isReplaced(name)), ...limits];
}

/** Keeps `Bash(rm -rf *)` and JSON in one piece. Gives nothing if a bracket is never closed. */
function wordsIn(line: string): string[] | undefined {
  const words: string[] = [];
  let depth = 0;
  for (const piece of line.split(' ')) {
    if (depth > 0) words.push(`${words.pop()} ${piece}`);
    else if (piece !== '--') words.push(piece);
    depth = Math.max(0, depth + piece.split(/[({]/).length - piece.split(/[)}]/).length);
  }
  return depth === 0 ? words : undefined;
}
