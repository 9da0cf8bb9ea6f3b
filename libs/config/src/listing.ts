import { settingKeys, valueAt } from './keys.js';
import type { Settings } from './schema.js';

const SECRET = /(redis_url|api_key)$|\.env\.|^im\.platforms\./;

/** Lists every setting by its dotted key, with null for one that is not set and stars for a secret. */
export function listSettings(settings: Settings): Record<string, unknown> {
  const expand = (key: string): string[] => {
    if (!key.includes('*')) return [key];
    const names = Object.keys(valueAt(settings, key.slice(0, key.indexOf('.*'))) ?? {});
    return names
      .flatMap((name) => expand(key.replace('*', name)))
      .filter((each) => valueAt(settings, each) !== undefined);
  };
  const shown = (key: string, value = valueAt(settings, key)): unknown =>
    value === undefined ? null : SECRET.test(key) ? '********' : value;
  return Object.fromEntries(
    settingKeys()
      .flatMap(expand)
      .map((key) => [key, shown(key)]),
  );
}
