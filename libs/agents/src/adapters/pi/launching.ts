import { mkdirSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { phrase } from '#phrases';
import type { Environment, Launching } from '../../contract/index.js';
import {
  parseCommandLine,
  wordsOf,
  type CommandLine,
} from '../../shared/launching/command-line.js';
import { storeFolder } from './folders.js';
import { FORMAT_VERSION } from './records.js';
import { pidFiles } from './sessions.js';

/** Pi has no flag that names a session, so the extension adds one. */
export const NAME_FLAG = 'agentmesh-name';

const FLAGS = {
  none: `--continue -c --resume -r --print -p --no-session --no-tools -nt --no-builtin-tools -nbt
    --no-extensions -ne --no-skills -ns --no-prompt-templates -np --no-themes --no-context-files -nc
    --verbose --offline`,
  one: `--mode --provider --model --models --api-key --thinking --system-prompt --append-system-prompt
    --session --fork --session-dir --tools -t --extension -e --skill --prompt-template --theme
    --${NAME_FLAG}`,
  many: '',
};
const OF_ONE_START = new Set(
  `--continue -c --resume -r --session --fork --no-session --print -p --mode --${NAME_FLAG}`.split(
    ' ',
  ),
);
const READING_TOOLS = 'read,grep,find,ls';
export const OF_THE_MODEL = new Set(['--provider', '--model', '--models', '--api-key']);

/** Pi overwrites its command line with its title, which leaves the pid file as the only record of it. */
export function commandLineOf(localId: string, original: readonly string[]): CommandLine {
  const pidFile = pidFiles.get(localId);
  if (!pidFile) return parseCommandLine(original, FLAGS);
  return { ...parseCommandLine(['pi', ...pidFile.args], FLAGS), command: pidFile.command };
}

/** Pi cannot be told an id, but keeps the one in a file that has only a header. */
function ensureSessionFile(id: string, directory: string, env: Environment): void {
  const cwd = realpathSync(directory);
  const folder = join(storeFolder(env), `--${cwd.slice(1).replace(/[/\\:]/g, '-')}--`);
  mkdirSync(folder, { recursive: true });
  if (readdirSync(folder).some((name) => name.endsWith(`_${id}.jsonl`))) return;
  const timestamp = new Date().toISOString();
  writeFileSync(
    join(folder, `${timestamp.replace(/[:.]/g, '-')}_${id}.jsonl`),
    `${JSON.stringify({ type: 'session', version: FORMAT_VERSION, id, timestamp, cwd })}\n`,
  );
}

export const launching: Launching = {
  command: 'pi',
  create: (localId, { cwd, env }) => ensureSessionFile(localId, cwd, env),
  start: ({ localId, name, model }) => [
    '--session',
    localId,
    ...(model ? ['--model', model] : []),
    ...(name ? [`--${NAME_FLAG}=${name}`] : []),
  ],
  permissions: {
    flags: FLAGS,
    // Pi never asks, so an extension is how people guard its tools.
    limiting: /^(-[et]|-nb?t|--(extension|tools|no-(builtin-)?tools))$/,
    widening: /^(-t|--tools)$/,
    recordedFlags: (localId) => pidFiles.get(localId)?.args,
  },
  alias: {
    confining: /^(-t|--tools) /,
    unfit: /^(-[crp]|--(continue|resume|session|fork|no-session|print|mode))( |$)/,
  },
  resume({ localId, cwd, process: worker }, { args, env, transcript, hasUnknownLimits }) {
    // While the worker lives this is only a plan, and the file is still the worker's to make.
    if (!transcript && !worker) ensureSessionFile(localId, cwd, env);
    const { command, flags, unclear } = commandLineOf(localId, args);
    const kept = wordsOf(flags, (name) => !OF_ONE_START.has(name));
    const onlyReads =
      hasUnknownLimits &&
      !pidFiles.has(localId) &&
      !flags.some(({ name }) => /^-(t|nt|-(no-)?tools)$/.test(name));
    return {
      command,
      args: [...kept, ...(onlyReads ? ['--tools', READING_TOOLS] : []), '--session', localId],
      dropped: unclear,
      notes: onlyReads ? [phrase('only-reads')] : [],
    };
  },
};
