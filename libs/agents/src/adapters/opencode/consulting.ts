import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import { shellQuoted } from '#processes';
import { newLocalId } from '#protocol';
import type { ConsultEvent, Consulting, Environment } from '../../contract/index.js';
import { parseOutput, TokenCount } from '../../shared/consulting/fork-io.js';
import { parseCommandLine } from '../../shared/launching/command-line.js';
import { importable } from './importable.js';
import { FLAGS, ID_PREFIX } from './launching.js';
import { configFolder } from './paths.js';
import { OpenCodeTranscript } from './transcript.js';

/** A tool that is denied everything is not offered to the model. */
const DENY_ALL = { '*': 'deny' };
const CONFIG_FILES = ['config.json', 'opencode.json', 'opencode.jsonc'];
const MODEL_SETTINGS = ['provider', 'model', 'enabled_providers', 'disabled_providers'];

const Output = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), part: z.object({ text: z.string() }) }),
  z.object({
    type: z.literal('step_finish'),
    part: z.object({
      tokens: z.object({
        input: TokenCount,
        output: TokenCount,
        cache: z.object({ read: TokenCount, write: TokenCount }),
      }),
    }),
  }),
  z.object({
    type: z.literal('error'),
    error: z.object({
      name: z.string(),
      data: z.object({ message: z.string().optional() }).optional(),
    }),
  }),
]);

/** The fork has a store and settings of its own, and shares only the user's providers and logins. */
export const openCodeConsulting: Consulting = {
  fork({ session, original, env, prompt, excerpt, transcript, scratchFile, scratchFolder }) {
    const home = scratchFolder();
    const id = newLocalId(ID_PREFIX);
    const hasHistory = excerpt === undefined && transcript instanceof OpenCodeTranscript;
    const steps = hasHistory ? [...transcript.remembered()].reverse() : [];
    const history = scratchFile(importable({ id, title: 'Consult', steps }));
    const settings = {
      ...modelSettings(env),
      permission: DENY_ALL,
      snapshot: false,
      autoupdate: false,
      compaction: { auto: false },
    };
    const { command } = parseCommandLine(original, FLAGS);
    return {
      command,
      args: [],
      wrapper: [
        '/bin/sh',
        '-c',
        [
          `"$@" import --pure ${shellQuoted(history)} </dev/null >/dev/null &&`,
          `exec "$@" run --pure --format=json --session=${id}`,
          ...(session.model ? [shellQuoted(`--model=${session.model}`)] : []),
        ].join(' '),
        'sh',
      ],
      input: prompt,
      cwd: home,
      env: {
        OPENCODE_DB: join(home, 'fork.db'),
        XDG_CONFIG_HOME: home,
        // Hides ~/.opencode, as a new HOME would, while a provider still finds its credentials.
        OPENCODE_TEST_HOME: home,
        OPENCODE_CONFIG: scratchFile(JSON.stringify(settings)),
        OPENCODE_CONFIG_DIR: '',
        OPENCODE_CONFIG_CONTENT: '',
        OPENCODE_DISABLE_PROJECT_CONFIG: '1',
        OPENCODE_PERMISSION: JSON.stringify(DENY_ALL),
        // `run` takes its directory from here.
        PWD: home,
        // OpenCode would download its plugin kit into the new settings folder.
        npm_config_offline: 'true',
      },
    };
  },

  read(line): ConsultEvent | undefined {
    const output = parseOutput(Output, line);
    if (!output) return undefined;
    if (output.type === 'text') return { text: output.part.text };
    if (output.type === 'error') {
      const { name, data } = output.error;
      return { error: data?.message ?? name, isTooLong: name === 'ContextOverflowError' };
    }
    const { cache, ...tokens } = output.part.tokens;
    return { usage: { ...tokens, cacheRead: cache.read, cacheWrite: cache.write } };
  },
};

function modelSettings(env: Environment): object {
  const entries = CONFIG_FILES.map((name) => join(configFolder(env), name))
    .filter((path) => existsSync(path))
    .flatMap((path) => Object.entries((parse(readFileSync(path, 'utf8').trim()) ?? {}) as object));
  return Object.fromEntries(entries.filter(([name]) => MODEL_SETTINGS.includes(name)));
}
