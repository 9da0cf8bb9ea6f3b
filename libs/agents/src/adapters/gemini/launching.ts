import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Environment, FlagTable, Launching } from '../../contract/index.js';
import {
  parseCommandLine,
  startFlags,
  valueOf,
  wordsOf,
} from '../../shared/launching/command-line.js';
import { modeOn } from './screen.js';

export const FLAGS: FlagTable = {
  none: '-d --debug --skip-trust -s --sandbox -y --yolo --screen-reader --raw-output --accept-raw-output-risk',
  one: '-m --model -p --prompt -i --prompt-interactive -w --worktree --approval-mode -r --resume --session-file --session-id',
  many: '--policy --admin-policy --allowed-mcp-server-names --allowed-tools -e --extensions --include-directories',
};
const ONLY_AT_FIRST = /^(-[irpw]|--(prompt(-interactive)?|worktree|resume|session-(file|id)))$/;
const SETS_MODE = /^(-y|--(yolo|approval-mode))$/;
const PLANS_BY_DEFAULT = /"defaultApprovalMode"\s*:\s*"plan"/;

export const geminiLaunching: Launching = {
  command: 'gemini',
  start: ({ localId, model }) => startFlags({ localId, model }),

  permissions: {
    flags: FLAGS,
    limiting:
      /^(-[es]|--(approval-mode|sandbox|(admin-)?policy|allowed-mcp-server-names|extensions)|GEMINI_SANDBOX)$/,
    widening:
      /^(-y|--(yolo|approval-mode|allowed-tools|include-directories|skip-trust)|GEMINI_SANDBOX)$/,
    modeOn,
  },
  alias: {
    confining: /^--approval-mode (plan|default)$/,
    unfit: /^(-[irpw]|--(prompt(-interactive)?|worktree|resume|session-(file|id)))( |$)/,
  },

  resume({ localId, task, cwd }, { args, env, shownMode, hasUnknownLimits }) {
    const { command, flags, unclear } = parseCommandLine(args, FLAGS);
    // Gemini records its mode nowhere, so a permissive one may have been switched off since.
    const latest = shownMode ?? valueOf(flags, '--approval-mode');
    const stricter = (latest ? latest === 'plan' : plansByDefault(cwd, env)) ? 'plan' : 'default';
    const mode = shownMode && !hasUnknownLimits ? shownMode : stricter;
    return {
      command,
      args: [
        ...wordsOf(flags, (name) => !ONLY_AT_FIRST.test(name) && !SETS_MODE.test(name)),
        `--approval-mode=${mode}`,
        // A chat has a file from its start, but cannot be resumed until something was said in it.
        `--${task ? 'resume' : 'session-id'}=${localId}`,
      ],
      dropped: unclear,
      mode: { name: mode, isKept: mode === shownMode },
    };
  },
};

/** The flag that stands in for an unknown mode overrides the settings, so it must not loosen them. */
function plansByDefault(cwd: string, env: Environment): boolean {
  return [cwd, env.GEMINI_CLI_HOME || homedir()]
    .map((folder) => join(folder, '.gemini/settings.json'))
    .some((path) => existsSync(path) && PLANS_BY_DEFAULT.test(readFileSync(path, 'utf8')));
}
