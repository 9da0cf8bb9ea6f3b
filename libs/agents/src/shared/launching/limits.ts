import type { Permissions } from '../../contract/index.js';
import { parseCommandLine, takesValues, valueOf, type Flag } from './command-line.js';
import { inlineSettings, withSettings } from './inline-settings.js';

const LIMITING_SETTING = /^(permissions|sandbox|disableAllHooks)$/;
const MODEL_SETTING = /^(env|apiKeyHelper|model)$/;

/** Limits decide what a launch's worker may do. They hold no key, so they may be stored. */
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
  return withoutKeys(flags.filter(({ name }) => limiting.test(name) || widening.test(name)));
}

/**
 * Reads the limits from a command line whose words were joined by spaces, as `ps` gives it. A word
 * of a prompt can pass for a flag there, so only the flags that limit are taken. One whose value may
 * have come from a prompt could loosen a limit too, so the limits are then not whole.
 */
export function limitsInJoined(
  line: string | undefined,
  { flags: table, limiting, widening }: Permissions,
): Limits {
  const words = line && wordsIn(line);
  if (!words) return { flags: [], isWhole: false };
  const { command, flags: all } = parseCommandLine(words, table);
  const flags = all.filter(({ name }) => limiting.test(name));
  const doubtful = afterFreeText(words.slice(command.length), flags);
  const mayLoosen = (flag: Flag): boolean =>
    doubtful.includes(flag) &&
    (widening.test(flag.name) || flag !== flags.find(({ name }) => name === flag.name));
  const isClear = ({ name, words: [first, ...values] }: Flag): boolean => {
    if (takesValues(table, 'none', name)) return true;
    // A path with a space in it would look just like a value followed by another word.
    const isPath = (word: string): boolean => /^[^({]*\//.test(word);
    const next = words[words.lastIndexOf(first!) + values.length + 1] ?? '-';
    const last = values.at(-1) ?? first!.split('=')[1];
    if (last === undefined || values.slice(0, -1).some(isPath)) return false;
    return next.startsWith('-') || (takesValues(table, 'one', name) && !isPath(last));
  };
  const limits = withoutKeys(flags.filter((flag) => isClear(flag) && !mayLoosen(flag)));
  return { ...limits, isWhole: limits.isWhole && flags.every(isClear) && doubtful.length === 0 };
}

/** Returns those of the flags that have a value, and follow a word that may have begun a text. */
function afterFreeText(words: string[], flags: Flag[]): Flag[] {
  let [at, isAfterText] = [0, false];
  const seen = new Set<string>();
  return flags.filter(({ name, words: own }) => {
    const start = words.indexOf(own[0]!, at);
    // A prompt may also have passed for more values of an earlier flag.
    isAfterText ||= seen.has(name) || words.slice(at, start).some((word) => !/^-[^=]*$/.test(word));
    seen.add(name);
    at = start + own.length;
    return isAfterText && own.join(' ') !== name;
  });
}

/** Adds a session's own limits to the host's default command line, and drops what widens there. */
export function withLimits(
  defaults: readonly string[],
  limits: readonly string[],
  { flags: table, widening }: Permissions,
): string[] {
  const { command, flags } = parseCommandLine(defaults, table);
  const own = parseCommandLine([...command, ...limits], table).flags;
  const isReplaced = (name: string): boolean =>
    widening.test(name) || own.some((flag) => flag.name === name);
  const all = [...flags.filter(({ name }) => !isReplaced(name)), ...own];
  // The host's settings may hold its gateway, which a session's limits never do.
  const [hostSettings, ownSettings] = [inlineSettings(flags), inlineSettings(own)];
  const merged =
    hostSettings && ownSettings ? withSettings(all, { ...hostSettings, ...ownSettings }) : all;
  return [...command, ...merged.flatMap(({ words }) => words)];
}

/** Inline settings can hold keys, as in `env` or a hook's headers, so only their rules are taken. */
function withoutKeys(flags: Flag[]): Limits {
  const settings = inlineSettings(flags);
  const isPath = !settings && !valueOf(flags, '--settings')?.includes('{');
  const entries = Object.entries(settings ?? {});
  const rules = Object.fromEntries(entries.filter(([name]) => LIMITING_SETTING.test(name)));
  const isKnown = (name: string): boolean => name in rules || MODEL_SETTING.test(name);
  const last = flags.findLast(({ name }) => name === '--settings');
  const kept = [...withSettings(flags, rules), ...(isPath && last ? [last] : [])];
  return {
    flags: kept.flatMap(({ words }) => words),
    isWhole: isPath || (!!settings && Object.keys(settings).every(isKnown)),
  };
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
