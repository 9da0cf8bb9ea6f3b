import { phrase, Refusal } from '#phrases';
import type { Phrase } from '#protocol';
import { screenText } from '#tmux';
import type { Launching } from '../../contract/index.js';
import {
  parseCommandLine,
  startFlags,
  valueOf,
  wordsOf,
  type Flag,
} from '../../shared/launching/command-line.js';
import { inlineSettings, withSettings } from '../../shared/launching/inline-settings.js';
import { FLAGS, modelFlag } from './command-line.js';
import { hasRecordedItsExit, modeOn } from './mode.js';

/** These chose or made the session, so repeating them would give a different one. */
const ONLY_AT_FIRST =
  /^(-[crwn]|--(continue|resume|session-id|fork-session|from-pr|teleport|worktree|tmux|name|file|model))$/;
const SETS_MODE = /^--(permission-mode|dangerously-skip-permissions)$/;
const STRICT_MODES = ['plan', 'dontAsk'];
const RISKY_TOOLS = ['Bash', 'Edit', 'Write', 'NotebookEdit', 'WebFetch', 'WebSearch'];

const TRUST = /^\s*(❯)?\s*(?:\d\.\s+)?Yes, I trust this folder/m;
const DISTRUST = /^\s*❯?\s*(?:\d\.\s+)?No, exit/m;

export const claudeLaunching: Launching = {
  command: 'claude',
  start: startFlags,

  permissions: {
    flags: FLAGS,
    limiting:
      /^(--(disallowed-?tools|tools|permission-mode|restricted|safe-mode|bare|agent|settings|setting-sources|strict-mcp-config|disable-slash-commands|no-chrome)|CLAUDE_CODE_(SAFE_MODE|SIMPLE))$/i,
    widening: /^--(allowed-?tools|add-dir|permission-mode|(allow-)?dangerously-skip-permissions)$/i,
    modeOn,
  },
  alias: {
    confining: /^--permission-mode (plan|dontAsk|default)$/,
    unfit:
      /^(-[crw]|--(continue|resume|session-id|fork-session|from-pr|teleport|worktree|tmux))( |$)/,
  },

  resume({ localId, mode: recorded, model, process: worker }, past) {
    const { command, flags, unclear } = parseCommandLine(past.args, FLAGS);
    const latest = past.shownMode ?? recorded;
    const strictest = latest ?? valueOf(flags, '--permission-mode') ?? '';
    const stricter = STRICT_MODES.includes(strictest) ? strictest : 'default';
    const isKnown = !!latest && (!!worker || !!past.shownMode || hasRecordedItsExit(past));
    const isKept = isKnown && !past.hasUnknownLimits;
    const mode = isKept ? latest : stricter;
    const guard = isKept ? undefined : guarded(flags);
    const couldBypass = flags.some(({ name }) => name === '--dangerously-skip-permissions');
    const args = [
      ...wordsOf(
        guard?.flags ?? flags,
        (name) => !ONLY_AT_FIRST.test(name) && !SETS_MODE.test(name),
      ),
      ...(couldBypass ? ['--allow-dangerously-skip-permissions'] : []),
      '--permission-mode',
      mode,
      ...modelFlag(flags, model),
      past.transcript ? '--resume' : '--session-id',
      localId,
    ];
    return {
      command,
      args,
      dropped: unclear,
      mode: { name: mode, isKept: isKnown && mode === latest },
      notes: guard ? [guard.note] : worker ? [phrase('mode-may-tighten', { mode: stricter })] : [],
    };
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

/**
 * No mode is the strictest: `default` runs what the settings allow, which plan mode or a lost
 * `--disallowedTools` may have forbidden. A rule to ask wins over those settings in every mode.
 */
function guarded(flags: Flag[]): { flags: Flag[]; note: Phrase } {
  const settings = inlineSettings(flags);
  if (!settings) {
    // A rule cannot be added to a file of settings without showing its keys on the command line.
    const name = '--disallowedTools';
    return {
      flags: [...flags, { name, words: [name, ...RISKY_TOOLS] }],
      note: phrase('cannot-act'),
    };
  }
  const ask = [...new Set([...(settings.permissions?.ask ?? []), ...RISKY_TOOLS])];
  return {
    flags: withSettings(flags, { ...settings, permissions: { ...settings.permissions, ask } }),
    note: phrase('asks-first'),
  };
}
