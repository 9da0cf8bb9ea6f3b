import { homedir } from 'node:os';
import { join } from 'node:path';
import { expandHome } from '#config';
import { PID_FILES_FOLDER } from '../../shared/workers/pid-files.js';

export function agentFolder(): string {
  const chosen = process.env.PI_CODING_AGENT_DIR;
  return chosen ? expandHome(chosen) : join(homedir(), '.pi', 'agent');
}

export function storeFolder(): string {
  return join(agentFolder(), 'sessions');
}

export function pidFilesFolder(): string {
  return join(agentFolder(), PID_FILES_FOLDER);
}
