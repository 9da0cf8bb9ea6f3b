import { execFile } from 'node:child_process';
import pLimit from 'p-limit';
import { z } from 'zod';
import { Refusal } from '#phrases';
import { masked } from '#secrets';
import { snippet } from '#text';
import type { WorkerAccess } from '../../contract/index.js';
import { parseOutput } from '../../shared/consulting/fork-io.js';
import { parseCommandLine, wordsOf } from '../../shared/launching/command-line.js';
import { FLAGS } from './command-line.js';

const text = z.string().optional().catch(undefined);

const Catalogue = z.object({
  commands: z.array(
    z.object({
      name: z.string(),
      description: text,
      menuDescription: text,
      source: text,
      builtin: z.boolean().optional(),
      aliases: z.array(z.string()).optional(),
    }),
  ),
  models: z.array(
    z.object({
      value: z.string(),
      displayName: z.string(),
      description: text,
      resolvedModel: text,
    }),
  ),
});
export type Catalogue = z.infer<typeof Catalogue>;
const Answer = z.object({ response: z.object({ response: Catalogue }) });

/** These flags decide which commands and models there are. */
const CARRIED =
  /^--(setting-sources|bare|restricted|safe-mode|add-dir|plugin-dir|disable-slash-commands)$/;
const ASKING = [
  ['--print', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
  ['--no-session-persistence', '--strict-mcp-config', '--settings', '{"disableAllHooks":true}'],
].flat();
const QUESTION = { type: 'control_request', request_id: '1', request: { subtype: 'initialize' } };
const TIMEOUT_MS = 15_000;

const limit = pLimit(2);

/** A worker cannot be asked what it offers, so a second process is, which calls no model and keeps nothing. */
export async function askCatalogue(worker: WorkerAccess, sessionId: string): Promise<Catalogue> {
  const { file, args, cwd, env } = await worker.launch((original) => {
    const { command, flags } = parseCommandLine(original, FLAGS);
    return [
      ...command,
      ...wordsOf(flags, (name) => CARRIED.test(name)),
      ...ASKING,
      '--session-id',
      sessionId,
    ];
  });
  const options = {
    cwd,
    env,
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
    maxBuffer: 16e6,
  } as const;
  const ask = (): Promise<Catalogue> =>
    new Promise((resolve, reject) => {
      execFile(file, args, options, (error, stdout, stderr) => {
        const line = stdout.split('\n').find((each) => each.includes('"control_response"'));
        const answer = line && parseOutput(Answer, line);
        if (answer) return resolve(answer.response.response);
        const output = snippet(masked(stderr.trim() || error?.message || stdout), 200);
        reject(new Refusal('commands-unread', { output }));
      })
        .stdin?.on('error', () => {})
        .end(`${JSON.stringify(QUESTION)}\n`);
    });
  return limit(ask);
}
