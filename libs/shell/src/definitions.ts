import { basename } from 'node:path';
import { parse } from 'shell-quote';
import which from 'which';
import { callsIn, withHome, type Call, type Variables } from './words.js';

/** This is what the shell has under an agent's name. */
export interface Definition {
  readonly isAlias: boolean;
  /** This is its command that starts the agent. It is absent in `alias pi='pip install'`. */
  readonly call?: Call;
  /** True when that command is all there is, and the shell would change none of its words. */
  readonly isPlain: boolean;
}

const ARGUMENTS = /^\$(@|\*|argv)$/;
/** These take a package or a script, whose name only has the agent's in it. */
const RUNNER = /^(npx|bunx|pnpx|dlx|node|bun|tsx)$/;
/** These take the name of a machine, a session or a folder. */
const GOES_ELSEWHERE = /^(ssh|mosh|ping|tmux|screen|zellij|cd)$/;

/** Reads what `alias`, `typeset -f` or fish's `functions` printed. */
export function definitionIn(
  lines: string[],
  command: string,
  env: Variables,
): Definition | undefined {
  const printed = lines.join('\n').replaceAll('\\\n', ' ').trim();
  const alias = aliasIn(printed, command);
  const [, body] = /^(?:function \S+.*|\S+ \(\).*)\n([^]*)/m.exec(printed) ?? [];
  const text = alias ?? body;
  if (text === undefined) return undefined;
  const known = { ...env, 0: command };
  const calls = callsIn(text, known).map((call) => withHome(call, env.HOME));
  const call = calls.find(
    ({ words, variables }) =>
      (alias !== undefined || words.some((word) => ARGUMENTS.test(word))) &&
      programLength(words, command, { ...env, ...variables }.PATH) > 0,
  );
  const isAlias = alias !== undefined;
  return { isAlias, call, isPlain: isAlias && calls.length === 1 && !/[$`]/.test(text) };
}

/**
 * Counts the words up to the one that is the agent, so those after it are the agent's own arguments.
 * That is 3 in `npx -y @scope/claude-code --verbose`, and 0 if no word is.
 */
export function programLength(words: string[], command: string, path = ''): number {
  const mentions = (word: string): boolean => word.split(/\W/).includes(command);
  const isAgent = (word: string, at: number): boolean => {
    if (at === 0) return basename(word) === command || mentions(basename(word));
    if (word.startsWith('-')) return false;
    const before = words.slice(0, at).findLast((each) => !each.startsWith('-')) ?? '';
    if (RUNNER.test(basename(before))) return mentions(word) && words[at + 1] !== command;
    const isRun = words[at - 1] === '--' || ARGUMENTS.test(words[at + 1] ?? '');
    const isPackaged = mentions(before) && RUNNER.test(basename(words[0]!));
    return (
      basename(word) === command &&
      (isRun || isPackaged || !!which.sync(word, { path, nothrow: true }))
    );
  };
  return GOES_ELSEWHERE.test(basename(words[0] ?? '')) ? 0 : words.findIndex(isAgent) + 1;
}

function aliasIn(printed: string, command: string): string | undefined {
  // In fish an alias is a function that says so.
  const [, inFish] = /^function .*--description .?alias.*\n([^]*) \$argv/m.exec(printed) ?? [];
  const quoted = printed.replace(/^alias /, '');
  if (!quoted.startsWith(`${command}=`)) return inFish?.trim();
  const [text] = parse(quoted.slice(command.length + 1));
  return typeof text === 'string' ? text : '';
}
