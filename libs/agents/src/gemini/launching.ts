import type { Launching } from '../adapter.js';
import { parseCommandLine, wordsOf, type FlagTable } from '../command-line.js';

export const FLAGS: FlagTable = {
  none: '-d --debug --skip-trust -s --sandbox -y --yolo --screen-reader --raw-output --accept-raw-output-risk',
  one: '-m --model -p --prompt -i --prompt-interactive -w --worktree --approval-mode -r --resume --session-file --session-id',
  many: '--policy --admin-policy --allowed-mcp-server-names --allowed-tools -e --extensions --include-directories',
};
const ONLY_AT_FIRST = /^(-[irpw]|--(prompt(-interactive)?|worktree|resume|session-(file|id)))$/;

export const geminiLaunching: Launching = {
  command: 'gemini',
  start: ({ localId, model }) => [
    `--session-id=${localId}`,
    ...(model ? [`--model=${model}`] : []),
  ],

  resume({ localId, task }, original) {
    const { command, flags, unclear } = parseCommandLine(original, FLAGS);
    const kept = wordsOf(flags, (name) => !ONLY_AT_FIRST.test(name));
    // A chat has a file from its start, but cannot be resumed until something was said in it.
    return {
      command,
      args: [...kept, `--${task ? 'resume' : 'session-id'}=${localId}`],
      dropped: unclear,
    };
  },

  variables(): Record<string, string> {
    const { GEMINI_CLI_HOME } = process.env;
    return GEMINI_CLI_HOME ? { GEMINI_CLI_HOME } : {};
  },
};
