import type { ProcessLaunch } from './process-table.js';

/** A process that has set its title has only empty words after it, where its arguments were. */
export function withoutPadding(words: string[]): string[] {
  return words.slice(1).some(Boolean) ? words : words.slice(0, 1);
}

/** Gives nothing for a process that is ending or replacing its program, or whose environment is withheld. */
export function launchOf(args: string[], entries: string[]): ProcessLaunch | undefined {
  const variables = entries
    .map((entry) => /^([^=]+)=(.*)$/s.exec(entry)?.slice(1) as [string, string] | undefined)
    .filter((entry) => entry !== undefined);
  return args[0] && variables.length > 0 ? { args, env: Object.fromEntries(variables) } : undefined;
}

/** Joins the words for a pattern, to which a path is one word even if it has spaces. */
export function matchableLine(args: string[]): string {
  return args.map((word) => (word.includes('/') ? word.replace(/\s/g, '␣') : word)).join(' ');
}
