import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { parse } from '@decimalturn/toml-patch';

export function codexFolder(): string {
  return process.env.CODEX_HOME || join(homedir(), '.codex');
}

export function codexSettings(): Record<string, unknown> {
  const path = join(codexFolder(), 'config.toml');
  return existsSync(path)
    ? (parse(readFileSync(path, 'utf8').trim()) as Record<string, unknown>)
    : {};
}
