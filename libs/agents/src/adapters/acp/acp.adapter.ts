import { PLAIN_PROMPT_RULES } from '#prompts';
import type { AgentAdapter } from '../../contract/index.js';
import { acpArchive } from './archive.js';
import { AcpSessions } from './sessions.js';

/** This suits any agent that speaks the Agent Client Protocol. Its logs are kept in `folder`. */
export function acpAdapter(
  name: string,
  folder: string,
  authMethod?: () => string | undefined,
): AgentAdapter {
  return {
    name,
    promptRules: PLAIN_PROMPT_RULES,
    archive: acpArchive(folder),
    sessions: (listener) => new AcpSessions(folder, listener, authMethod),
  };
}
