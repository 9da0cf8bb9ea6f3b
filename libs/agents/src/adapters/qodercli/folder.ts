import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Environment } from '../../contract/index.js';

export function qoderFolder(env: Environment): string {
  const { QODER_CONFIG_DIR, QODER_CLI_HOME, QODER_CONFIG_DIR_NAME } = env;
  return QODER_CONFIG_DIR
    ? resolve(QODER_CONFIG_DIR)
    : join(QODER_CLI_HOME || homedir(), QODER_CONFIG_DIR_NAME || '.qoder');
}
