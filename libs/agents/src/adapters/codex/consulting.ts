import { copyFileSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { stringify } from '@decimalturn/toml-patch';
import { z } from 'zod';
import type { ConsultEvent, Consulting } from '../../contract/index.js';
import { parseOutput } from '../../shared/consulting/fork-io.js';
import { parseCommandLine } from '../../shared/launching/command-line.js';
import { totalUsageOf, usageOf } from './archive.js';
import { FLAGS } from './launching.js';
import { lineageOf, SESSIONS } from './rollout-files.js';
import { codexFolder, codexSettings } from './settings.js';

/** Only the model's settings are kept, since MCP servers and hooks would run outside the sandbox. */
const CARRIED =
  /^(model(_provider|_providers|_reasoning_effort|_context_window)?|\w+_base_url|forced_\w+|cli_auth_credentials_store)$/;
const WITHOUT =
  'shell_tool unified_exec view_image apps plugins hooks multi_agent browser_use computer_use image_generation goals'.split(
    ' ',
  );

const Output = z.union([
  z.object({
    type: z.literal('item.completed'),
    item: z.object({ type: z.literal('agent_message'), text: z.string() }),
  }),
  z.object({ type: z.literal('turn.failed'), error: z.object({ message: z.string() }) }),
  z.object({
    type: z.literal('turn.completed'),
    usage: z.record(z.string(), z.unknown()),
  }),
]);

/** The fork lives in a home of its own, with a copy of the rollout, no shell, and a read-only sandbox. */
export const codexConsulting: Consulting = {
  fork({ session, original, env, prompt, excerpt, transcript, scratchFolder }) {
    const [home, root] = [scratchFolder(), codexFolder(env)];
    const own = Object.entries(codexSettings(env));
    const settings = {
      ...Object.fromEntries(own.filter(([key]) => CARRIED.test(key))),
      ...(session.model && { model: session.model }),
      web_search: 'disabled',
      features: Object.fromEntries(WITHOUT.map((name) => [name, false])),
    };
    writeFileSync(join(home, 'config.toml'), stringify(settings));
    for (const name of ['auth.json', '.env'])
      if (existsSync(join(root, name))) symlinkSync(join(root, name), join(home, name));
    const [copy] = excerpt === undefined ? copyHistory(transcript!.path, home) : [];
    const history = copy ? ['fork', session.localId] : [];
    return {
      command: parseCommandLine(original, FLAGS).command,
      args: [
        'exec',
        '--sandbox=read-only',
        '--config=approval_policy="never"',
        '--skip-git-repo-check',
        '--ephemeral',
        '--json',
        ...history,
        '-',
      ],
      input: prompt,
      cwd: scratchFolder(),
      env: { CODEX_HOME: home },
      inherited: copy ? totalUsageOf(copy) : undefined,
    };
  },

  read(line): ConsultEvent | undefined {
    const output = parseOutput(Output, line);
    if (!output) return undefined;
    if ('item' in output) return { text: `${output.item.text}\n` };
    if ('error' in output)
      return {
        error: output.error.message,
        isTooLong: /context window/i.test(output.error.message),
      };
    return { usage: usageOf(output.usage) };
  },
};

/** Each rollout goes in the folder of its day, since Codex will not fork one that is archived. */
function copyHistory(rollout: string, home: string): string[] {
  return lineageOf(rollout).map(({ path }) => {
    const name = basename(path);
    const folder = join(home, SESSIONS, ...name.split(/[-T]/).slice(1, 4));
    mkdirSync(folder, { recursive: true });
    copyFileSync(path, join(folder, name));
    return join(folder, name);
  });
}
