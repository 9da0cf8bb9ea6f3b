import type { Launching } from '../../contract/index.js';
import { parseCommandLine, type Flag } from './command-line.js';

/**
 * Takes the flags of a shell alias that suit a worker which nobody sits at, and names the rest. One that
 * skips permissions was made for a person who watches. `later` are the flags that will follow them.
 */
export function aliasFlags(
  args: readonly string[],
  later: readonly string[],
  { command, permissions, alias }: Launching,
): { kept: string[]; dropped: string[] } {
  const { flags, unclear } = parseCommandLine([command, ...args], permissions.flags);
  const isKept = ({ name, words }: Flag): boolean => {
    const text = words.length > 1 ? words.join(' ') : words[0]!.replace('=', ' ');
    if (alias.confining.test(text)) return !later.some((word) => word.split('=')[0] === name);
    return !permissions.widening.test(name) && !alias.unfit.test(text);
  };
  return {
    kept: flags.filter(isKept).flatMap(({ words }) => words),
    dropped: [...flags.filter((flag) => !isKept(flag)).map(({ name }) => name), ...unclear],
  };
}
