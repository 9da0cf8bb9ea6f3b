import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { z } from 'zod';
import type { ConsultEvent, Consulting, ConsultOptions } from '../../contract/index.js';
import { parseOutput, withoutMentions } from '../../shared/consulting/fork-io.js';
import { parseCommandLine, valueOf, type Flag } from '../../shared/launching/command-line.js';
import { usageOf } from './archive.js';
import { FLAGS, modelFlag } from './command-line.js';

/** Plan mode would not do: it still runs the commands that the settings allow. */
const READ_ONLY = [
  ['--tools', 'Read,Grep,Glob'],
  ['--permission-mode', 'dontAsk'],
  ['--strict-mcp-config', '--disable-slash-commands', '--no-session-persistence'],
].flat();
const STREAMED = [
  '--print',
  '--output-format',
  'stream-json',
  '--verbose',
  '--include-partial-messages',
];
/** The fork keeps these flags, which say how to reach the model or what to read, and can start nothing. */
const CARRIED = /^--(setting-sources|betas|bare|restricted|safe-mode|add-dir|disallowed-?tools)$/i;
/** Excluded sessions' transcripts lie among the others, where a session in the home could read them. */
const NO_TRANSCRIPTS = 'Read(~/.*/**/*.jsonl)';

const Output = z.union([
  z.object({
    event: z.object({ delta: z.object({ type: z.literal('text_delta'), text: z.string() }) }),
  }),
  z.object({ event: z.object({ delta: z.object({ stop_reason: z.literal('tool_use') }) }) }),
  z.object({ subtype: z.literal('compact_boundary') }),
  z.object({
    type: z.literal('result'),
    is_error: z.boolean(),
    result: z.string().catch(''),
    usage: z.record(z.string(), z.unknown()),
  }),
]);

export const claudeConsulting: Consulting = {
  fork(options) {
    const { session, prompt, forkId, excerpt } = options;
    const { command, flags } = parseCommandLine(options.original, FLAGS);
    const history = excerpt === undefined ? ['--resume', session.localId, '--fork-session'] : [];
    const args = [
      ...flags.filter(({ name }) => CARRIED.test(name)).flatMap(({ words }) => words),
      ...modelFlag(flags, session.model),
      ...history,
      ...READ_ONLY,
      ...STREAMED,
      '--session-id',
      forkId,
      '--settings',
      options.scratchFile(JSON.stringify(settingsFor(flags, options))),
    ];
    // Claude Code would attach any file that `@path` names, wherever it is.
    return { command, args, input: withoutMentions(prompt) };
  },

  read(line): ConsultEvent | undefined {
    const output = parseOutput(Output, line);
    if (!output) return undefined;
    if ('event' in output)
      return { text: 'text' in output.event.delta ? output.event.delta.text : '\n' };
    if ('subtype' in output) return { isSummarised: true };
    const { is_error, result, usage } = output;
    if (is_error)
      return {
        error: result,
        isTooLong: /too long|context (window|length)|too large/i.test(result),
      };
    return { usage: usageOf(usage) };
  },
};

/** Only one `--settings` counts, and the worker's own may hold its gateway. */
function settingsFor(flags: Flag[], { session, excluded }: ConsultOptions): object {
  const given = valueOf(flags, '--settings') ?? '{}';
  const text = given.trimStart().startsWith('{')
    ? given
    : readFileSync(resolve(session.cwd, given), 'utf8');
  const own = JSON.parse(text.trim()) as { permissions?: { deny?: string[] } };
  const deny = [
    ...(own.permissions?.deny ?? []),
    ...excluded.flatMap(rulesAgainst),
    ...(excluded.length > 0 ? [NO_TRANSCRIPTS] : []),
  ];
  return { ...own, disableAllHooks: true, permissions: { ...own.permissions, deny } };
}

/**
 * A rule is a glob that three parsers read, each with escapes of its own. All of them take `?` for
 * any one character. Read compares composed letters, and Grep and Glob those on the disk.
 * What is excluded may be a file, which Grep in older versions does not take `/**` to cover.
 */
function rulesAgainst(folder: string): string[] {
  return [...new Set([folder, folder.normalize('NFC')])]
    .map((form) => form.replace(/[[\](){}*\\\n]| $/g, '?'))
    .flatMap((glob) => [`Read(/${glob})`, `Read(/${glob}/**)`]);
}
