import { addSettings, tool, type RigAgent } from './rig-agent.js';

export const pi: RigAgent = {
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
  personalise(box) {
    addSettings(box, '.pi/agent/settings.json', {
      theme: 'light',
      quietStartup: true,
      editorPaddingX: 2,
      showHardwareCursor: true,
    });
    addSettings(box, '.pi/agent/keybindings.json', { 'app.interrupt': 'ctrl+q' });
  },
  shell: (command) => tool('bash', { command }),
  ready: /scripted/,
  commands: ['/new', '!ls'],
};
