import type { FlagTable, Launching } from '../../contract/index.js';
import {
  parseCommandLine,
  startFlags,
  valueOf,
  wordsOf,
} from '../../shared/launching/command-line.js';

/** The flags come from `qodercli --help`. */
export const FLAGS: FlagTable = {
  none: `
    -d --debug -c --continue -p --print --fork-session --dangerously-skip-permissions
    --no-session-persistence --strict-mcp-config --yolo`,
  one: `
    -m --model -i --prompt-interactive -w --cwd -r --resume -n --name -o --output-format
    --reasoning-effort --thinking --thinking-budget --context-window --config-dir --worktree
    --permission-mode --allowed-mcp-server-names --allowed-tools --disallowed-tools --attachment
    --plugin-dir --session-id --add-dir --input-format --max-output-tokens --agent --agents
    --append-system-prompt --system-prompt --output-style --max-model-request-retries --mcp-config
    --setting-sources --settings --remote --remote-session --remote-control`,
  many: '--tools',
};
/** These chose the session, its directory or its first prompt. */
const ONLY_AT_FIRST =
  /^(-[cinrw]|--(continue|prompt-interactive|name|resume|cwd|worktree|session-id|fork-session|attachment|remote(-session|-control)?))$/;
const SETS_MODE = /^--(permission-mode|dangerously-skip-permissions|yolo)$/;
const STRICT_MODE = /^(plan|dont_?ask)$/i;

export const qoderLaunching: Launching = {
  command: 'qodercli',
  start: startFlags,

  permissions: {
    flags: FLAGS,
    limiting:
      /^--(permission-mode|tools|disallowed-tools|allowed-mcp-server-names|strict-mcp-config|agent|settings|setting-sources)$/,
    widening: /^--(permission-mode|dangerously-skip-permissions|yolo|allowed-tools|add-dir)$/,
  },
  alias: {
    confining: /^--permission-mode (plan|dont_?ask|default)$/i,
    unfit:
      /^(-[cirw]|--(continue|prompt-interactive|resume|cwd|worktree|session-id|fork-session))( |$)/,
  },

  resume({ localId }, { args, transcript }) {
    const { command, flags, unclear } = parseCommandLine(args, FLAGS);
    // It is not known to record a switch of mode, so a permissive one may have been switched off.
    const asked = valueOf(flags, '--permission-mode') ?? '';
    const mode = STRICT_MODE.test(asked) ? asked : 'default';
    return {
      command,
      args: [
        ...wordsOf(flags, (name) => !ONLY_AT_FIRST.test(name) && !SETS_MODE.test(name)),
        `--permission-mode=${mode}`,
        `--${transcript ? 'resume' : 'session-id'}=${localId}`,
      ],
      dropped: unclear,
      mode: { name: mode, isKept: false },
    };
  },
};
