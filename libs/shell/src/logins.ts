import which from 'which';
import { MARKERS } from './scripts.js';
import { tracedCall } from './traced-call.js';

export type Variables = Record<string, string>;

/** This is what a command gets when a person types it at their prompt. */
export interface Login {
  readonly env: Variables;
  /** The command runs these words, of which the first is a path. They are absent if it runs nothing. */
  readonly words?: string[];
}

/** Reads what the script printed, and gives one for each command. `lastResort` is added to each PATH. */
export function loginsIn(
  lines: string[],
  commands: readonly string[],
  lastResort = '',
): Login[] | undefined {
  const starts = lines.flatMap((line, at) => (line.startsWith(MARKERS.command) ? at : []));
  const atPrompt = environmentIn(lines.slice(0, starts[0]));
  if (!atPrompt) return undefined;
  return commands.map((command) => {
    const start = lines.indexOf(`${MARKERS.command}${command}`);
    const own =
      start < 0
        ? []
        : lines.slice(
            start,
            starts.find((at) => at > start),
          );
    const found = environmentIn(own) ?? atPrompt;
    const folders = [found.PATH, lastResort].flatMap((path) => path?.split(':') ?? []);
    const env = { ...found, PATH: [...new Set(folders.filter(Boolean))].join(':') };
    const call = tracedCall(own, env);
    return (
      (call && located(call.words, { ...env, ...call.variables })) ??
      located([command], env) ?? { env }
    );
  });
}

export function environmentIn(lines: string[]): Variables | undefined {
  const json = marked(lines, MARKERS.environment);
  return json?.endsWith('}') ? (JSON.parse(json) as Variables) : undefined;
}

export function marked(lines: string[], marker: string): string | undefined {
  return lines.findLast((line) => line.startsWith(marker))?.slice(marker.length);
}

function located([program, ...args]: string[], env: Variables): Login | undefined {
  const file = program && which.sync(program, { path: env.PATH, nothrow: true });
  return file ? { env, words: [file, ...args] } : undefined;
}
