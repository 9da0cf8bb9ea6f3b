import { addSettings, tool, type RigAgent } from './rig-agent.js';

/** Every box has it already. */
export const claude: RigAgent = {
  configure: (box) =>
    void box.write(
      '.claude/settings.json',
      JSON.stringify({ permissions: { allow: ['Bash(touch consulted)'] } }),
    ),
  personalise(box) {
    addSettings(box, '.claude.json', { editorMode: 'vim', theme: 'light-ansi' });
    addSettings(box, '.claude/settings.json', {
      statusLine: { type: 'command', command: "printf '─── main ───\\n❯ 1. tea'" },
      spinnerTipsEnabled: false,
      hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'true' }] }] },
    });
    addSettings(box, '.claude/keybindings.json', {
      bindings: [{ context: 'Chat', bindings: { 'ctrl+s': null, 'ctrl+q': 'chat:stash' } }],
    });
  },
  command: 'claude --permission-mode default',
  ready: /❯/,
  shell: (command) => tool('Bash', { command }),
  commands: ['/clear', '!ls'],
  setsDraftsAside: true,
  listsPastTools: true,
};
