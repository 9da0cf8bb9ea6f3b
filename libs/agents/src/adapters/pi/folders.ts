import { homedir } from 'node:os';
import { join } from 'node:path';
import { expandHome } from '#config';
import type { Environment } from '../../contract/index.js';
import { PID_FILES_FOLDER } from '../../shared/workers/pid-files.js';

export function agentFolder(env: Environment): string {
  const chosen = env.PI_CODING_AGENT_DIR;
  return chosen ? expandHome(chosen) : join(homedir(), '.pi', 'agent');
}

export function storeFolder(env: Environment): string {
  return join(agentFolder(env), 'sessions');
}

export function pidFilesFolder(env: Environment): string {
  return join(agentFolder(env), PID_FILES_FOLDER);
}
