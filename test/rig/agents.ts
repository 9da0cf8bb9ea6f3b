import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Box } from './box.js';
import { ROOT } from './sandbox.js';

/** What the rig must know to run one real agent against the scripted model. */
export interface RigAgent {
  /** Its program, under `test/agents/node_modules`. */
  readonly program: string;
  readonly configure: (box: Box, modelUrl: string) => void;
  /** The directive that has the model run this shell command. */
  readonly shell: (command: string) => string;
}

const tool = (name: string, input: object): string => `TOOL ${name} ${JSON.stringify(input)}`;

export const AGENTS = {
  codex: {
    program: '@openai/codex/bin/codex.js',
    configure(box, url) {
      box.env.SCRIPTED_KEY = 'made-up';
      box.write(
        '.codex/config.toml',
        `model = "scripted"
model_provider = "scripted"
approval_policy = "on-request"
sandbox_mode = "read-only"
check_for_update_on_startup = false
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"
[projects."${box.project('api')}"]
trust_level = "trusted"
`,
      );
    },
    shell: (cmd) =>
      tool('exec_command', {
        cmd,
        sandbox_permissions: 'require_escalated',
        justification: 'It writes.',
      }),
  },

  gemini: {
    program: '@google/gemini-cli/bundle/gemini.js',
    configure(box, url) {
      Object.assign(box.env, { GEMINI_API_KEY: 'made-up', GOOGLE_GEMINI_BASE_URL: url });
      box.write(
        '.gemini/trustedFolders.json',
        JSON.stringify({ [box.project('api')]: 'TRUST_FOLDER' }),
      );
      box.write(
        '.gemini/settings.json',
        JSON.stringify({
          security: { auth: { selectedType: 'gemini-api-key' } },
          model: { name: 'gemini-2.5-flash' },
          general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
          privacy: { usageStatisticsEnabled: false },
        }),
      );
    },
    shell: (command) => tool('run_shell_command', { command }),
  },

  opencode: {
    program: `opencode-${process.platform}-${process.arch}/bin/opencode`,
    configure(box, url) {
      Object.assign(box.env, { OPENCODE_DISABLE_MODELS_FETCH: '1', npm_config_offline: 'true' });
      box.write(
        '.config/opencode/opencode.json',
        JSON.stringify({
          autoupdate: false,
          model: 'scripted/scripted',
          permission: { bash: 'ask', edit: 'ask' },
          provider: {
            scripted: {
              npm: '@ai-sdk/anthropic',
              options: { baseURL: `${url}/v1`, apiKey: 'made-up' },
              models: { scripted: {} },
            },
          },
        }),
      );
    },
    shell: (command) => tool('bash', { command, description: 'Runs it' }),
  },

  pi: {
    program: '@mariozechner/pi-coding-agent/dist/cli.js',
    configure(box, url) {
      box.env.PI_OFFLINE = '1';
      box.write(
        '.pi/agent/settings.json',
        JSON.stringify({ defaultProvider: 'scripted', defaultModel: 'scripted' }),
      );
      box.write(
        '.pi/agent/models.json',
        JSON.stringify({
          providers: {
            scripted: {
              baseUrl: url,
              api: 'anthropic-messages',
              apiKey: 'made-up',
              models: [{ id: 'scripted' }],
            },
          },
        }),
      );
    },
    shell: (command) => tool('bash', { command }),
  },
} satisfies Record<string, RigAgent>;

export type AgentName = keyof typeof AGENTS;

export function installAgent(box: Box, name: AgentName, modelUrl: string): void {
  symlinkSync(
    join(ROOT, 'test/agents/node_modules', AGENTS[name].program),
    join(box.home, 'bin', name),
  );
  AGENTS[name].configure(box, modelUrl);
}
