import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Environment } from '../../contract/index.js';
import { PID_FILES_FOLDER } from '../../shared/workers/pid-files.js';

export const dataFolder = (env: Environment): string =>
  join(env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'opencode');

export const configFolder = (env: Environment): string =>
  join(env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode');

export const storePath = (env: Environment): string =>
  resolve(dataFolder(env), env.OPENCODE_DB || 'opencode.db');

export const pidFilesFolder = (env: Environment): string => join(dataFolder(env), PID_FILES_FOLDER);
