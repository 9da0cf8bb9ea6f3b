import { basename } from 'node:path';

/** One flag with its values, as written. */
export interface Flag {
  readonly name: string;
  readonly words: string[];
}

const names = (list: string): Set<string> => new Set(list.trim().split(/\s+/));

// From `claude --help`. The count of values matters because a bare word is a first prompt, and
// repeating that on resume would send it again.
const WITHOUT_VALUE = names(`
  -c --continue --fork-session --tmux --allow-account-switch --allow-dangerously-skip-permissions
  --ax-screen-reader --bare --brief --chrome --no-chrome --dangerously-skip-permissions --ide
  --disable-slash-commands --exclude-dynamic-system-prompt-sections --mcp-debug --restricted
  --safe-mode --strict-mcp-config --verbose`);
const WITH_ONE_VALUE = names(`
  -r --resume --session-id --from-pr --teleport -w --worktree -n --name -d --debug --debug-file
  --agent --agents --append-system-prompt --append-system-prompt-file --autocompact --effort
  --fallback-model --model --permission-mode --plugin-dir --plugin-url --prompt-suggestions
  --remote-control --remote-control-session-name-prefix --setting-sources --settings
  --system-prompt --system-prompt-file --system-prompt-snapshot`);
const WITH_MANY_VALUES = names(`
  --add-dir --allowedTools --allowed-tools --disallowedTools --disallowed-tools --betas --file
  --mcp-config --tools`);

/** `unclear` names the unknown flags whose next word may be either a value or a prompt. */
export function parseCommandLine(line: readonly string[]): {
  command: string[];
  flags: Flag[];
  unclear: string[];
} {
  const isScript = /^(node|bun)$/.test(basename(line[0] ?? ''));
  const command = line.slice(0, isScript ? 2 : 1);
  const words = line.slice(command.length);
  const flags: Flag[] = [];
  const unclear: string[] = [];
  for (let word = words.shift(); word !== undefined && word !== '--'; word = words.shift()) {
    if (!word.startsWith('-')) continue;
    const name = word.split('=')[0]!;
    const nextFlag = words.findIndex((next) => /^-\S*$/.test(next));
    const bare = nextFlag < 0 ? words.length : nextFlag;
    if (word.includes('=') || WITHOUT_VALUE.has(name) || bare === 0)
      flags.push({ name, words: [word] });
    else if (WITH_ONE_VALUE.has(name)) flags.push({ name, words: [word, words.shift()!] });
    else if (WITH_MANY_VALUES.has(name))
      flags.push({ name, words: [word, ...words.splice(0, bare)] });
    else unclear.push(name);
  }
  return { command, flags, unclear };
}

export function valueOf(flags: Flag[], name: string): string | undefined {
  const words = flags.findLast((flag) => flag.name === name)?.words;
  return words?.[1] ?? /=(.*)$/s.exec(words?.[0] ?? '')?.[1];
}

/** The launch's `--model`, unless the session has since been switched to another. */
export function modelFlag(flags: Flag[], current: string | undefined): string[] {
  const asked = valueOf(flags, '--model');
  if (!asked) return [];
  const family = (model: string): string | undefined =>
    /opus(?!plan)|sonnet|haiku/.exec(model)?.[0];
  const hasSwitched =
    current && family(asked) && family(current) && family(asked) !== family(current);
  return ['--model', hasSwitched ? current : asked];
}
