import { addSettings, tool, type RigAgent } from './rig-agent.js';

export const opencode: RigAgent = {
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
            models: { scripted: {}, other: {} },
          },
        },
      }),
    );
  },
  personalise: (box) =>
    addSettings(box, '.config/opencode/tui.json', {
      theme: 'gruvbox',
      keybinds: { leader: 'ctrl+o', session_interrupt: 'ctrl+q' },
    }),
  shell: (command) => tool('bash', { command, description: 'Runs it' }),
  ready: /Ask anything/,
  commands: ['/new', '!ls'],
};
