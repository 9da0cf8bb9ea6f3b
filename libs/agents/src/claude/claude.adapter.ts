import { homedir } from 'node:os';
import { join } from 'node:path';
import type { AgentAdapter } from '../adapter.js';
import { ClaudeSessions } from './sessions.js';
import { claudeTyping } from './typing.js';

function configFolder(): string {
  return process.env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
}

/** Claude Code, as observed in versions 2.1.150 and 2.1.358. */
export const claude: AgentAdapter = {
  name: 'claude',
  sessions: (listener) => new ClaudeSessions(configFolder(), listener),
  typing: claudeTyping,
};
