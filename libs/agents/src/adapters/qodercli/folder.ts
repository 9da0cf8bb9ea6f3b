import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export function qoderFolder(): string {
  const { QODER_CONFIG_DIR, QODER_CLI_HOME, QODER_CONFIG_DIR_NAME } = process.env;
  return QODER_CONFIG_DIR
    ? resolve(QODER_CONFIG_DIR)
    : join(QODER_CLI_HOME || homedir(), QODER_CONFIG_DIR_NAME || '.qoder');
}
