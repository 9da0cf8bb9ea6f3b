import { parse } from 'shell-quote';
import { HARMLESS_FLAG, MARKERS } from './scripts.js';

export interface TracedCall {
  /** These are the program and the arguments that the alias or function gives it. */
  readonly words: string[];
  readonly variables: Record<string, string>;
}

const TRACED = /^(\++|-*>) /;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const PASSES_ON = /^(command|exec|builtin|noglob|nocorrect|env|export)$/;

/** Finds what was run in the end, in the output of a shell that traced a call with the harmless flag. */
export function tracedCall(lines: string[], env: Record<string, string>): TracedCall | undefined {
  const traced = lines.filter((line) => TRACED.test(line)).map((line) => line.replace(TRACED, ''));
  const at = traced.findLastIndex((line) => line.split(' ').includes(HARMLESS_FLAG));
  if (at < 0) return undefined;
  const call = split(wordsIn(traced[at]!).filter((word) => word !== HARMLESS_FLAG));
  let { variables } = call;
  // bash traces each variable of a command on a line of its own, before it.
  for (const line of traced.slice(0, at).reverse()) {
    const earlier = split(wordsIn(line.replace(/^set -[lg]?x[lg]? (\w+) /, '$1=')));
    if (earlier.words.length > 0) break;
    variables = { ...earlier.variables, ...variables };
  }
  return { words: call.words, variables: { ...definedVariables(lines, env), ...variables } };
}

/** fish does not trace the variables before a command, so they are read from the function's text. */
function definedVariables(lines: string[], env: Record<string, string>): Record<string, string> {
  const calls = lines.filter(
    (line) => line.startsWith(MARKERS.definition) && line.endsWith('$argv'),
  );
  if (calls.length !== 1) return {};
  const { variables } = split(wordsIn(calls[0]!.slice(MARKERS.definition.length), env));
  return Object.fromEntries(
    Object.entries(variables).map(([name, value]) => [
      name,
      value.replace(/^~(?=\/|$)/, () => env.HOME ?? '~'),
    ]),
  );
}

function split(words: string[]): TracedCall {
  const isProgram = (word: string, at: number): boolean =>
    !ASSIGNMENT.test(word) && (!PASSES_ON.test(word) || !!words[at + 1]?.startsWith('-'));
  const start = words.some(isProgram) ? words.findIndex(isProgram) : words.length;
  const assigned = words.slice(0, start).flatMap((word) => {
    const [, name, value] = ASSIGNMENT.exec(word) ?? [];
    return name ? [[name, value!] as const] : [];
  });
  return { words: words.slice(start), variables: Object.fromEntries(assigned) };
}

function wordsIn(line: string, env: Record<string, string> = {}): string[] {
  try {
    return parse(line, env).flatMap((entry) =>
      typeof entry === 'string' ? entry : 'pattern' in entry ? entry.pattern : [],
    );
  } catch {
    // Not everything that zsh and fish trace is valid in a POSIX shell.
    return [line];
  }
}
