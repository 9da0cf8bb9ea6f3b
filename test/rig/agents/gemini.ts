import { tool, type RigAgent } from './rig-agent.js';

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
  shell: (command) => tool('run_shell_command', { command }),
  ready: /Type your message/,
  commands: ['/clear', '!ls'],
};
