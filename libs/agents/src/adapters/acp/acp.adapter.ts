import { typeable } from '#text';
import type { AgentAdapter, Wording } from '../../contract/index.js';
import { acpArchive } from './archive.js';
import { AcpSessions } from './sessions.js';

export const acpWording: Wording = {
  // An ACP agent takes its commands from the start of a prompt.
  asTyped: (text) => typeable(text).replace(/^(?=[/$!])/, '[chat] '),
  attachments: () => [],
};

/**
 * Makes the adapter for any agent that speaks the Agent Client Protocol. `folder` is where its
 * sessions' logs are kept.
 */
export function acpAdapter(name: string, folder: string): AgentAdapter {
  return {
    name,
    capabilities: ['read', 'send', 'interrupt', 'requests', 'run', 'exit'],
    archive: acpArchive(folder),
    sessions: (listener) => new AcpSessions(folder, listener),
  };
}
