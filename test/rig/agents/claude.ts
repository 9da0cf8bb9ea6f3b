import { tool, type RigAgent } from './rig-agent.js';

/** Every box has it already. */
export const claude: RigAgent = {
  configure: (box) =>
    void box.write(
      '.claude/settings.json',
      JSON.stringify({ permissions: { allow: ['Bash(touch consulted)'] } }),
    ),
  command: 'claude --permission-mode default',
  ready: /❯/,
  shell: (command) => tool('Bash', { command }),
  commands: ['/clear', '!ls'],
  setsDraftsAside: true,
  listsPastTools: true,
};
