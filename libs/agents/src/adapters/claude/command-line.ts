import type { FlagTable } from '../../contract/index.js';
import { valueOf, type Flag } from '../../shared/launching/command-line.js';

/** The flags come from `claude --help`. */
export const FLAGS: FlagTable = {
  none: `
    -c --continue --fork-session --tmux --allow-account-switch --allow-dangerously-skip-permissions
    --ax-screen-reader --bare --brief --chrome --no-chrome --dangerously-skip-permissions --ide
    --disable-slash-commands --exclude-dynamic-system-prompt-sections --mcp-debug --restricted
    --safe-mode --strict-mcp-config --verbose`,
  one: `
    -r --resume --session-id --from-pr --teleport -w --worktree -n --name -d --debug --debug-file
    --agent --agents --append-system-prompt --append-system-prompt-file --autocompact --effort
    --fallback-model --model --permission-mode --plugin-dir --plugin-url --prompt-suggestions
    --remote-control --remote-control-session-name-prefix --setting-sources --settings
    --system-prompt --system-prompt-file --system-prompt-snapshot`,
  many: `
    --add-dir --allowedTools --allowed-tools --disallowedTools --disallowed-tools --betas --file
    --mcp-config --tools`,
};

/** Returns the launch's `--model`, unless the session has since been switched to another. */
export function modelFlag(flags: Flag[], current: string | undefined): string[] {
  const asked = valueOf(flags, '--model');
  // Claude Code resumes with the model of the last reply, which a family's bare name is newer than.
  if (!asked) return current && /^[a-z]+(\[1m\])?$/.test(current) ? ['--model', current] : [];
  const family = (model: string): string | undefined =>
    /opus(?!plan)|sonnet|haiku/.exec(model)?.[0];
  const hasSwitched =
    current && family(asked) && family(current) && family(asked) !== family(current);
  return ['--model', hasSwitched ? current : asked];
}
