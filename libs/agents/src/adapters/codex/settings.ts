import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from '@decimalturn/toml-patch';
import type { Environment } from '../../contract/index.js';

export function codexFolder(env: Environment): string {
  return env.CODEX_HOME || join(homedir(), '.codex');
}

export function codexSettings(env: Environment): Record<string, unknown> {
  const path = join(codexFolder(env), 'config.toml');
  return existsSync(path)
    ? (parse(readFileSync(path, 'utf8').trim()) as Record<string, unknown>)
    : {};
}
