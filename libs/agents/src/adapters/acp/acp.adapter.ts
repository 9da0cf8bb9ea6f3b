import { PLAIN_PROMPT_RULES } from '#prompts';
import type { AgentAdapter } from '../../contract/index.js';
import { acpArchive } from './archive.js';
import { AcpSessions } from './sessions.js';

/**
 * Makes the adapter for any agent that speaks the Agent Client Protocol. `folder` is where its
 * sessions' logs are kept.
 */
export function acpAdapter(name: string, folder: string): AgentAdapter {
  return {
    name,
    promptRules: PLAIN_PROMPT_RULES,
    archive: acpArchive(folder),
    sessions: (listener) => new AcpSessions(folder, listener),
  };
}
