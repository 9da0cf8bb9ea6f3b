import { parse } from 'shell-quote';

export type Variables = Record<string, string>;

/** This is one simple command. */
export interface Call {
  /** These are the program and its arguments. */
  readonly words: string[];
  readonly variables: Variables;
}

const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const PASSES_ON =
  /^(command|exec|builtin|noglob|nocorrect|env|export|if|then|else|do|and|or|begin|\{)$/;

/** Gives the simple commands in a text. A variable that `env` lacks stays as it was written. */
export function callsIn(text: string, env: Variables = {}): Call[] {
  return text.split('\n').flatMap((line) => commandsIn(line, env).map(callOf));
}

/** Expands `~` wherever a shell would if nothing were quoted. */
export function withHome({ words, variables }: Call, home = '~'): Call {
  const expanded = (word: string): string => word.replace(/^~(?=\/|$)/, () => home);
  return {
    words: words.map(expanded),
    variables: Object.fromEntries(
      Object.entries(variables).map(([name, value]) => [name, expanded(value)]),
    ),
  };
}

function callOf(words: string[]): Call {
  const isProgram = (word: string, at: number): boolean =>
    !ASSIGNMENT.test(word) && (!PASSES_ON.test(word) || !!words[at + 1]?.startsWith('-'));
  const start = words.some(isProgram) ? words.findIndex(isProgram) : words.length;
  const assigned = words.slice(0, start).flatMap((word) => {
    const [, name, value] = ASSIGNMENT.exec(word) ?? [];
    return name ? [[name, value!] as const] : [];
  });
  return { words: words.slice(start), variables: Object.fromEntries(assigned) };
}

function commandsIn(line: string, env: Variables): string[][] {
  const commands: string[][] = [[]];
  try {
    for (const entry of parse(line, (name) => env[name] ?? `$${name}`)) {
      if (typeof entry === 'string') commands.at(-1)!.push(entry);
      else if ('pattern' in entry) commands.at(-1)!.push(entry.pattern);
      else commands.push([]);
    }
    return commands;
  } catch {
    // Not everything in zsh and fish is valid in a POSIX shell.
    return [[line]];
  }
}
