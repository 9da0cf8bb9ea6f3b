import type { Launching } from '../adapter.js';
import { parseCommandLine, wordsOf, type FlagTable } from '../command-line.js';
import { folderVariables } from './folder.js';

/** From `qodercli --help`. */
export const FLAGS: FlagTable = {
  none: `
    -d --debug -c --continue -p --print --fork-session --dangerously-skip-permissions
    --no-session-persistence --strict-mcp-config`,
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

export const qoderLaunching: Launching = {
  command: 'qodercli',
  variables: folderVariables,

  start: ({ localId, name, model }) => [
    `--session-id=${localId}`,
    ...(name ? [`--name=${name}`] : []),
    ...(model ? [`--model=${model}`] : []),
  ],

  resume({ localId }, original, hasTranscript) {
    const { command, flags, unclear } = parseCommandLine(original, FLAGS);
    const kept = wordsOf(flags, (name) => !ONLY_AT_FIRST.test(name));
    return {
      command,
      args: [...kept, `--${hasTranscript ? 'resume' : 'session-id'}=${localId}`],
      dropped: unclear,
    };
  },
};
