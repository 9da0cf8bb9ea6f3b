import { assertKnown, Home, isSecret, settingKeys, SettingsFile, valueAt } from '#config';

const file = new SettingsFile(new Home().settings);

/** Every other setting applies as soon as the file is saved. */
const NEEDS_RESTART = /^(hub\.(listen|port|tls_)|queue\.redis_url)/;

export function valueOf(key: string): unknown {
  assertKnown(key);
  return masked(key, valueAt(file.read(), key));
}

export function everything(): Record<string, unknown> {
  const settings = file.read();
  const keys = settingKeys().flatMap((key) => {
    const [table, member] = key.split('.*');
    if (member === undefined) return [key];
    const named = Object.keys(valueAt(settings, table!) as object).map(
      (name) => `${table}.${name}${member}`,
    );
    return named.filter((each) => valueAt(settings, each) !== undefined);
  });
  return Object.fromEntries(keys.map((key) => [key, masked(key, valueAt(settings, key))]));
}

export function asLine([key, value]: [string, unknown]): string {
  return value === null ? `${key} is not set` : `${key} = ${JSON.stringify(value)}`;
}

export async function change(key: string, value: string | undefined): Promise<string> {
  await (value === undefined ? file.unset(key) : file.set(key, value));
  const done = value === undefined ? `${key} is back to its default.` : `${key} is set.`;
  return NEEDS_RESTART.test(key) ? `${done} It applies when the hub next starts.` : done;
}

function masked(key: string, value: unknown): unknown {
  return value === undefined ? null : isSecret(key) ? '********' : value;
}
