import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Refusal } from '#phrases';
import { snippet } from '#text';
import type { FlagTable, Launching } from '../../contract/index.js';
import { parseCommandLine, valueOf, wordsOf } from '../../shared/launching/command-line.js';
import { importable } from './importable.js';

export const FLAGS: FlagTable = {
  none: '-c --continue --fork --auto --yolo --dangerously-skip-permissions --pure --print-logs --mdns --mini --no-replay',
  one: '-m --model -s --session --prompt --agent --port --hostname --mdns-domain --log-level --replay-limit',
  many: '--cors',
};
const ONLY_AT_FIRST = /^(-[cs]|--(continue|session|fork|prompt))$/;
/** With these, the plugin would not be loaded. */
const WITHOUT_PLUGIN = /^--(pure|mini|no-replay|replay-limit)$/;
/** This can be switched off at the desk, and nothing records that. */
const APPROVES_ALL = /^--(auto|yolo|dangerously-skip-permissions)$/;
const IMPORT_TIMEOUT_MS = 30_000;
export const ID_PREFIX = 'ses_';

export const openCodeLaunching: Launching = {
  command: 'opencode',
  idPrefix: ID_PREFIX,

  async create(id, { file, args, cwd, env }) {
    const { flags } = parseCommandLine([file, ...args], FLAGS);
    // The file may be another program that starts it, such as npx.
    const command = args.slice(
      0,
      args.findIndex((word) => /^(--\w|-[ms]$)/.test(word)),
    );
    const model = valueOf(flags, '--model') ?? valueOf(flags, '-m');
    const folder = await mkdtemp(join(tmpdir(), 'agentmesh-'));
    const path = join(folder, 'session.json');
    try {
      await writeFile(path, importable({ id, model, agent: valueOf(flags, '--agent') }));
      const options = { cwd, env, timeout: IMPORT_TIMEOUT_MS };
      await promisify(execFile)(file, [...command, 'import', '--pure', path], options);
    } catch (error) {
      throw new Refusal('start-failed', { output: snippet((error as Error).message, 400) });
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  },

  start: ({ localId, model }) => [`--session=${localId}`, ...(model ? [`--model=${model}`] : [])],

  permissions: {
    flags: FLAGS,
    limiting: /^(--agent|OPENCODE_PERMISSION)$/,
    widening: /^(--(agent|auto|yolo|dangerously-skip-permissions)|OPENCODE_PERMISSION)$/,
  },
  alias: {
    confining: /^--agent /,
    unfit: /^(-[cs]|--(continue|session|fork|prompt|pure|mini))( |$)/,
  },

  resume({ localId, mode }, { args }) {
    const { command, flags, unclear } = parseCommandLine(args, FLAGS);
    const isLost = (name: string): boolean => WITHOUT_PLUGIN.test(name) || APPROVES_ALL.test(name);
    const isOutdated = (name: string): boolean =>
      ONLY_AT_FIRST.test(name) || (name === '--agent' && !!mode);
    return {
      command,
      args: [
        ...wordsOf(flags, (name) => !isOutdated(name) && !isLost(name)),
        ...(mode ? [`--agent=${mode}`] : []),
        `--session=${localId}`,
      ],
      dropped: [...unclear, ...flags.map(({ name }) => name).filter(isLost)],
      mode: mode ? { name: mode, isKept: true } : undefined,
    };
  },
};
