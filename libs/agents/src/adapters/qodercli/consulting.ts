import { z } from 'zod';
import type { ConsultEvent, Consulting } from '../../contract/index.js';
import { parseOutput, withoutMentions } from '../../shared/consulting/fork-io.js';
import { parseCommandLine, wordsOf } from '../../shared/launching/command-line.js';
import { textOf } from '../../shared/messages/content.js';
import { usageOf } from '../claude/archive.js';
import { FLAGS } from './launching.js';

const READ_ONLY = [
  ['--tools', ''],
  ['--strict-mcp-config', '--permission-mode=dont_ask', '--no-session-persistence'],
  ['--settings', JSON.stringify({ disableAllHooks: true })],
].flat();
/** The fork keeps these flags, which find the history and choose the model, and can start nothing. */
const CARRIED = /^(-m|--(model|config-dir|context-window|setting-sources))$/;

const Output = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('assistant'),
    message: z.object({ content: z.unknown() }),
    error: z.unknown().optional(),
  }),
  z.object({ type: z.literal('system'), subtype: z.literal('compact_boundary') }),
  z.object({
    type: z.literal('result'),
    is_error: z.boolean(),
    result: z.string().catch(''),
    errors: z.array(z.string()).catch([]),
    usage: z.record(z.string(), z.unknown()),
  }),
]);

export const qoderConsulting: Consulting = {
  fork({ session, original, prompt, excerpt, forkId }) {
    const { command, flags } = parseCommandLine(original, FLAGS);
    const args = [
      ...wordsOf(flags, (name) => CARRIED.test(name)),
      ...(excerpt === undefined ? [`--resume=${session.localId}`, '--fork-session'] : []),
      `--session-id=${forkId}`,
      ...READ_ONLY,
      '--print',
      '--output-format=stream-json',
    ];
    // `@path` would attach a file, tools or no tools.
    return { command, args, input: withoutMentions(prompt) };
  },

  read(line): ConsultEvent | undefined {
    const output = parseOutput(Output, line);
    if (!output) return undefined;
    if (output.type === 'system') return { isSummarised: true };
    // An error comes as the assistant's words first, and then again as the result.
    if (output.type === 'assistant')
      return output.error ? undefined : { text: textOf(output.message.content) };
    const { is_error, result, errors, usage } = output;
    const error = result || errors.join('\n');
    if (is_error) return { error, isTooLong: /too long|context (window|length)/i.test(error) };
    return { usage: usageOf(usage) };
  },
};
