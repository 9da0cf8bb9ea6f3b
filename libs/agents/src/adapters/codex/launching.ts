import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '#phrases';
import type { FlagTable, Launching } from '../../contract/index.js';
import {
  parseCommandLine,
  valueOf,
  wordsOf,
  type Flag,
} from '../../shared/launching/command-line.js';
import { READ_ONLY, recordedMode, recordedSettings, setsMode } from './mode.js';
import { codexFolder, codexSettings } from './settings.js';

export const FLAGS: FlagTable = {
  none: `--strict-config --oss --approve-for-me --dangerously-bypass-approvals-and-sandbox --yolo --search
    --dangerously-bypass-hook-trust --worktree --no-alt-screen --no-daemon --last --all`,
  one: `-c --config --enable --disable -m --model --local-provider -p --profile -s --sandbox -C --cd --add-dir
    -a --ask-for-approval`,
  many: '-i --image',
};
const ONLY_AT_FIRST = /^(-[iC]|--(image|cd|worktree|last|all|no-daemon))$/;

/** With no daemon, the pane's own process runs the thread, so it can be shown, typed at and ended. */
export const codexLaunching: Launching = {
  command: 'codex',

  create(id, { cwd, env }) {
    const timestamp = new Date().toISOString();
    const folder = join(codexFolder(env), 'sessions', ...timestamp.slice(0, 10).split('-'));
    const payload = {
      id,
      timestamp,
      cwd,
      originator: 'agentmesh',
      cli_version: '0.0.0',
      source: 'cli',
      model_provider: codexSettings(env).model_provider ?? 'openai',
    };
    mkdirSync(folder, { recursive: true });
    writeFileSync(
      join(folder, `rollout-${timestamp.slice(0, 19).replaceAll(':', '-')}-${id}.jsonl`),
      `${JSON.stringify({ timestamp, type: 'session_meta', payload })}\n`,
      { flag: 'wx', mode: 0o600 },
    );
  },

  start: ({ localId, model }) => [
    '--no-daemon',
    ...(model ? [`--model=${model}`] : []),
    'resume',
    localId,
  ],

  permissions: {
    flags: FLAGS,
    limiting: /^(-[aps]|--(sandbox|ask-for-approval|profile|disable))$/,
    widening:
      /^(-[as]|--(sandbox|ask-for-approval|yolo|dangerously-.*|approve-for-me|add-dir|search))$/,
  },
  alias: {
    confining:
      /^(-[asc]|--(sandbox|ask-for-approval|config)) (\w+=)?"?(read-only|workspace-write|untrusted|on-request)"?$/,
    unfit:
      /^(-C|--(cd|worktree|last|all|no-daemon))( |$)|^(-c|--config) \s*(sandbox_|approval|default_permissions)/,
  },

  resume({ localId }, { args: original, transcript, hasUnknownLimits }) {
    if (!transcript) throw new Refusal('nothing-to-resume');
    const { command, flags, unclear } = parseCommandLine(original, FLAGS);
    // A server's or a script's flags would be wrong for a terminal.
    const isOwn = !original.some((word) => word === 'app-server' || word === 'exec');
    const recorded = recordedMode(transcript.path);
    // A thread with no record has never been switched, so its own flags still hold.
    const mode = recorded ?? (hasUnknownLimits || !isOwn ? READ_ONLY : undefined);
    // Codex refuses to start with more directories to write to than its sandbox allows.
    const losesDirectories = !!mode && (mode.name === 'read-only' || mode.args.length === 0);
    const isLost = (name: string): boolean => losesDirectories && name === '--add-dir';
    // Codex restores a model that was switched to, unless the flag for an earlier one is repeated.
    const model = recordedSettings(transcript.path)?.model;
    const isOutdated = (flag: Flag): boolean =>
      /^(-m|--model)$/.test(flag.name) && !!model && valueOf([flag], flag.name) !== model;
    const own = isOwn ? flags.filter((flag) => !(mode && setsMode(flag)) && !isOutdated(flag)) : [];
    return {
      command,
      args: [
        ...wordsOf(own, (name) => !ONLY_AT_FIRST.test(name) && !isLost(name)),
        ...(mode?.args ?? []),
        '--no-daemon',
        'resume',
        localId,
      ],
      dropped: isOwn ? [...unclear, ...new Set(own.map(({ name }) => name).filter(isLost))] : [],
      mode: mode && { name: mode.name, isKept: !!recorded },
    };
  },
};
