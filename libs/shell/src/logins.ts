import which from 'which';
import { definitionIn, programLength } from './definitions.js';
import { MARKERS } from './scripts.js';
import { tracedCall } from './traced-call.js';
import type { Call, Variables } from './words.js';

/** This is what a command gets when a person types it at their prompt. */
export interface Login {
  readonly env: Variables;
  /** These words start the agent, and the first is a path. They are absent if it is not installed. */
  readonly program?: string[];
  /** An alias gives it these. */
  readonly args?: string[];
  /** True when the shell has an alias or a function of that name, which was not followed. */
  readonly isShadowed?: boolean;
}

/** Gives what the shell prints as it calls the commands. */
export type Trace = (commands: string[]) => Promise<string[]>;

/**
 * Reads what the shell printed about its commands, and gives one for each. `lastResort` is added to each
 * PATH. An alias or a function can do anything, so it is called only if it is seen to start the agent,
 * and there is no other way to know how.
 */
export async function loginsIn(
  lines: string[],
  commands: readonly string[],
  trace: Trace,
  lastResort = '',
): Promise<Login[] | undefined> {
  const atPrompt = environmentIn(lines);
  if (!atPrompt) return undefined;
  const completed = (env: Variables): Variables => {
    const folders = [env.PATH, lastResort].flatMap((path) => path?.split(':') ?? []);
    return { ...env, PATH: [...new Set(folders.filter(Boolean))].join(':') };
  };
  const env = completed(atPrompt);
  const read = commands.map((command) => {
    const definition = definitionIn(partFor(command, lines), command, env);
    const { isAlias, isPlain, call } = definition ?? {};
    const bare = located({ words: [command], variables: {} }, command, env);
    const aliased = isPlain && call ? located(call, command, env) : undefined;
    const login = aliased ?? { env, ...bare, ...(definition && { isShadowed: true }) };
    return { command, login, toTrace: !aliased && (isAlias || !bare) ? call : undefined };
  });

  const unknown = read.filter(({ toTrace }) => toTrace).map(({ command }) => command);
  const traced = unknown.length > 0 ? await trace(unknown) : [];
  return read.map(({ command, login, toTrace }) => {
    const own = partFor(command, traced);
    const call = tracedCall(own);
    // A function may have loaded a version manager, and fish does not trace a command's variables.
    const after = { ...completed(environmentIn(own) ?? env), ...literal(toTrace?.variables) };
    return (call && located(call, command, after)) ?? login;
  });
}

export function environmentIn(lines: string[]): Variables | undefined {
  const json = marked(lines, MARKERS.environment);
  return json?.endsWith('}') ? (JSON.parse(json) as Variables) : undefined;
}

export function marked(lines: string[], marker: string): string | undefined {
  return lines.findLast((line) => line.startsWith(marker))?.slice(marker.length);
}

function partFor(command: string, lines: string[]): string[] {
  const start = lines.indexOf(`${MARKERS.command}${command}`);
  const end = lines.findIndex(
    (line, at) => at > start && (line.startsWith(MARKERS.command) || line === MARKERS.end),
  );
  return start < 0 ? [] : lines.slice(start + 1, end);
}

function literal(variables: Variables = {}): Variables {
  return Object.fromEntries(Object.entries(variables).filter(([, value]) => !value.includes('$')));
}

function located({ words, variables }: Call, command: string, own: Variables): Login | undefined {
  const env = { ...own, ...variables };
  const length = programLength(words, command, env.PATH);
  const file = command && length > 0 && which.sync(words[0]!, { path: env.PATH, nothrow: true });
  if (!file) return undefined;
  return { env, program: [file, ...words.slice(1, length)], args: words.slice(length) };
}
