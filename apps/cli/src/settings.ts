import { assertKnown, Home, isSecret, settingKeys, SettingsFile, valueAt } from '#config';
import { assertNotBeneathWorker } from './worker-guard.js';

const file = new SettingsFile(new Home().settings);

/** Every other setting applies as soon as the file is saved. */
const NEEDS_RESTART = /^(hub\.(listen|port|tls_)|queue\.redis_url|im\.)/;

export function valueOf(key: string): unknown {
  assertKnown(key);
  return masked(key, valueAt(file.read(), key));
}

export function everything(): Record<string, unknown> {
  const settings = file.read();
  const expand = (key: string): string[] => {
    if (!key.includes('*')) return [key];
    const names = Object.keys(valueAt(settings, key.slice(0, key.indexOf('.*'))) ?? {});
    return names
      .flatMap((name) => expand(key.replace('*', name)))
      .filter((each) => valueAt(settings, each) !== undefined);
  };
  const keys = settingKeys().flatMap(expand);
  return Object.fromEntries(keys.map((key) => [key, masked(key, valueAt(settings, key))]));
}

export function asLine([key, value]: [string, unknown]): string {
  return value === null ? `${key} is not set` : `${key} = ${JSON.stringify(value)}`;
}

export async function change(key: string, value: string | undefined): Promise<string> {
  await assertNotBeneathWorker();
  await (value === undefined ? file.unset(key) : file.set(key, value));
  const done = value === undefined ? `${key} is back to its default.` : `${key} is set.`;
  return NEEDS_RESTART.test(key) ? `${done} It applies at the next start.` : done;
}

function masked(key: string, value: unknown): unknown {
  return value === undefined ? null : isSecret(key) ? '********' : value;
}
