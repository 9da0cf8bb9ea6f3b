import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { PID_FILES_FOLDER } from '../../shared/workers/pid-files.js';

export const dataFolder = (): string =>
  join(process.env.XDG_DATA_HOME || join(homedir(), '.local/share'), 'opencode');

export const configFolder = (): string =>
  join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'opencode');

export const storePath = (): string =>
  resolve(dataFolder(), process.env.OPENCODE_DB || 'opencode.db');

export const pidFilesFolder = (): string => join(dataFolder(), PID_FILES_FOLDER);
