import { callHostAgent } from '#client';
import { assertKnown, Home, listSettings, SettingsFile } from '#config';
import { assertNotBeneathWorker } from './worker-guard.js';

const file = new SettingsFile(new Home().settings);

/** Every other setting applies as soon as the file is saved. */
const NEEDS_RESTART = /^(hub\.(listen|port|tls_|encrypted_by)|queue\.redis_url|im\.)/;

export function valueOf(key: string): unknown {
  assertKnown(key);
  return everything()[key] ?? null;
}

export function everything(): Record<string, unknown> {
  return listSettings(file.read());
}

export function asLine([key, value]: [string, unknown]): string {
  return value === null ? `${key} is not set` : `${key} = ${JSON.stringify(value)}`;
}

export async function change(key: string, value: string | undefined): Promise<string> {
  await assertNotBeneathWorker();
  await (value === undefined ? file.unset(key) : file.set(key, value));
  await callHostAgent(new Home(), { settingsChanged: true });
  const done = value === undefined ? `${key} is back to its default.` : `${key} is set.`;
  return NEEDS_RESTART.test(key) ? `${done} It applies at the next start.` : done;
}
