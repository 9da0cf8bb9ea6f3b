import { tool, type RigAgent } from './rig-agent.js';

/** The real one cannot finish a turn without a Qoder account, so a stand-in takes its place. */
export const qodercli: RigAgent = {
  program: '../../rig/agents/qodercli-stand-in.mjs',
  configure: (box, url) => void box.write('.qoder/stand-in.json', JSON.stringify({ url })),
  shell: (command) => tool('Bash', { command }),
  ready: /Type your message|Sign in to continue/,
  commands: ['/clear', '!ls', '? what'],
};
