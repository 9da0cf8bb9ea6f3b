import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { z } from 'zod';
import type { ConsultEvent, Consulting } from '../../contract/index.js';
import { parseOutput, TokenCount, withoutMentions } from '../../shared/consulting/fork-io.js';
import { parseCommandLine } from '../../shared/launching/command-line.js';
import { FLAGS } from './launching.js';

/** Plan mode would not do: with nobody to ask, the model can leave it. */
const DENY_ALL = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n';
const CREDENTIALS = ['oauth_creds.json', 'google_accounts.json', 'gemini-credentials.json', '.env'];

const Output = z.union([
  z.object({ type: z.literal('message'), role: z.literal('assistant'), content: z.string() }),
  z.object({ type: z.literal('result'), error: z.object({ message: z.string() }) }),
  z.object({
    type: z.literal('result'),
    stats: z.object({ input_tokens: TokenCount, output_tokens: TokenCount, cached: TokenCount }),
  }),
]);

/** The fork lives in a home of its own, so it has no hooks, extensions or MCP servers, and leaves no chat. */
export function geminiConsulting(folder: () => string): Consulting {
  return {
    fork({ session, original, prompt, excerpt, transcript, scratchFolder }) {
      const home = scratchFolder();
      const [own, cwd] = [join(home, '.gemini'), join(home, 'empty')];
      for (const each of [own, cwd]) mkdirSync(each);
      for (const name of CREDENTIALS)
        if (existsSync(join(folder(), name))) symlinkSync(join(folder(), name), join(own, name));
      const path = join(folder(), 'settings.json');
      const { security, privacy, model } = (
        existsSync(path) ? parse(readFileSync(path, 'utf8').trim()) : {}
      ) as Record<string, { auth?: unknown } | undefined>;
      const settings = {
        security: { auth: security?.auth },
        privacy,
        model,
        hooksConfig: { enabled: false },
      };
      writeFileSync(join(own, 'settings.json'), JSON.stringify(settings));
      writeFileSync(join(home, 'deny.toml'), DENY_ALL);

      const args = [
        ...(excerpt === undefined ? [`--session-file=${transcript!.path}`] : []),
        ...(session.model ? [`--model=${session.model}`] : []),
        `--policy=${join(home, 'deny.toml')}`,
        '--approval-mode=default',
        '--allowed-mcp-server-names=none',
        '--skip-trust',
        '--output-format=stream-json',
      ];
      const { command } = parseCommandLine(original, FLAGS);
      // `@path` would attach a file. With no second process, stopping this one stops the fork.
      return {
        command,
        args,
        cwd,
        input: withoutMentions(prompt),
        env: { GEMINI_CLI_HOME: home, GEMINI_CLI_NO_RELAUNCH: 'true' },
      };
    },

    read(line): ConsultEvent | undefined {
      const output = parseOutput(Output, line);
      if (!output) return undefined;
      if ('content' in output) return { text: output.content };
      if ('error' in output)
        return {
          error: output.error.message,
          isTooLong: /token count|too long/i.test(output.error.message),
        };
      const { input_tokens, output_tokens, cached } = output.stats;
      return {
        usage: {
          input: input_tokens - cached,
          output: output_tokens,
          cacheRead: cached,
          cacheWrite: 0,
        },
      };
    },
  };
}
