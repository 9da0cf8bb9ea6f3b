import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { tool, type RigAgent } from './rig-agent.js';

export const codex: RigAgent = {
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
  personalise(box) {
    box.env.NO_COLOR = '1';
    appendFileSync(
      join(box.home, '.codex/config.toml'),
      `[tui]
vim_mode_default = true
alternate_screen = "never"
status_line = ["model-name"]
keymap.chat.interrupt_turn = "f12"
keymap.approval.approve = "f9"
`,
    );
  },
  shell: (cmd) =>
    tool('exec_command', {
      cmd,
      sandbox_permissions: 'require_escalated',
      justification: 'It writes.',
    }),
  command: 'codex --no-daemon',
  ready: /Ask Codex[^]*scripted/,
  commands: ['/new', '!ls'],
};
