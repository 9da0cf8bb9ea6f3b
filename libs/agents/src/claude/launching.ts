import { Refusal } from '#text';
import { screenText } from '#tmux';
import type { Launching } from '../adapter.js';
import { parseCommandLine } from '../command-line.js';
import { FLAGS, modelFlag } from './command-line.js';

/** These chose or made the session, so repeating them would give a different one. */
const ONLY_AT_FIRST =
  /^(-[crwn]|--(continue|resume|session-id|fork-session|from-pr|teleport|worktree|tmux|name|file|model))$/;
const SETS_MODE = /^--(permission-mode|dangerously-skip-permissions)$/;

const TRUST = /^\s*(❯)?\s*(?:\d\.\s+)?Yes, I trust this folder/m;
const DISTRUST = /^\s*❯?\s*(?:\d\.\s+)?No, exit/m;

export const claudeLaunching: Launching = {
  command: 'claude',

  variables(): Record<string, string> {
    const { CLAUDE_CONFIG_DIR } = process.env;
    return CLAUDE_CONFIG_DIR ? { CLAUDE_CONFIG_DIR } : {};
  },

  start: ({ localId, name, model }) => [
    `--session-id=${localId}`,
    ...(name ? [`--name=${name}`] : []),
    ...(model ? [`--model=${model}`] : []),
  ],

  resume({ localId, mode, model }, original, hasTranscript) {
    const { command, flags, unclear } = parseCommandLine(original, FLAGS);
    // The mode may have been changed since the launch, and the transcript has the present one.
    const kept = flags.filter(
      ({ name }) => !ONLY_AT_FIRST.test(name) && !(mode && SETS_MODE.test(name)),
    );
    const couldBypass = mode && flags.some(({ name }) => name === '--dangerously-skip-permissions');
    const args = [
      ...kept.flatMap(({ words }) => words),
      ...(couldBypass ? ['--allow-dangerously-skip-permissions'] : []),
      ...(mode ? ['--permission-mode', mode] : []),
      ...modelFlag(flags, model),
      hasTranscript ? '--resume' : '--session-id',
      localId,
    ];
    return { command, args, dropped: unclear };
  },

  startupRequest(screen, cwd) {
    const text = screenText(screen);
    const [yes, no] = [TRUST.exec(text), DISTRUST.exec(text)];
    if (!yes || !no) return undefined;
    return {
      request: { id: 'trust', kind: 'trust', detail: cwd },
      nextKey(response) {
        if (response.kind === 'answer') throw new Refusal('no-such-option');
        if (response.kind === 'deny') return '\x1b';
        const hasCursor = yes[1] !== undefined;
        return hasCursor ? '\r' : yes.index > no.index ? '\x1b[B' : '\x1b[A';
      },
    };
  },
};
