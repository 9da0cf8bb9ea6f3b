import { addSettings, tool, type RigAgent } from './rig-agent.js';

export const gemini: RigAgent = {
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
  personalise(box) {
    box.env.NO_COLOR = '1';
    addSettings(box, '.gemini/settings.json', {
      general: { vimMode: true },
      ui: { hideFooter: true, useAlternateBuffer: true, loadingPhrases: 'all' },
    });
  },
  shell: (command) => tool('run_shell_command', { command }),
  ready: /Type your message|for NORMAL mode/,
  commands: ['/clear', '!ls'],
};
