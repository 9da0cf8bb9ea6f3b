import { parse } from '@decimalturn/toml-patch';
import { closest } from 'fastest-levenshtein';
import { z } from 'zod';
import { Refusal } from '#phrases';
import { Settings } from './schema.js';

export type Table = Record<string, unknown>;

/** Lists every dotted key, with `*` where the user chooses a name. */
export function settingKeys(): string[] {
  return nodesOf(Settings, []).flatMap(({ key, isTable }) => (isTable ? [] : key));
}

/** The user names the members of these tables, such as `im.platforms`. */
export function tableKeys(): string[] {
  return nodesOf(Settings, []).flatMap(({ key, isTable }) =>
    isTable && !key.includes('*') ? key : [],
  );
}

/** A value is typed as plain text, a TOML value, or a list with commas. It may still be wrong. */
export function valueFromText(key: string, typed: string): unknown {
  const { schema } = nodesOf(Settings, []).find((node) => filledIn(node.key, key) === key)!;
  if (schema instanceof z.ZodUnknown)
    return key.startsWith('im.') ? platformOption(key, typed) : modelField(key, typed);
  const readings = [tomlValue(typed), typed, typed.split(/\s*[,，]\s*/).filter(Boolean)];
  return (
    readings.find((each) => each !== undefined && z.safeParse(schema, each).success) ??
    readings[0] ??
    typed
  );
}

export function assertKnown(key: string): void {
  if (!keysLike(key).includes(key)) throw unknownSetting(key);
}

export function unknownSetting(key: string): Refusal {
  return new Refusal('setting-unknown', {
    key,
    nearest: closest(key.toLowerCase(), keysLike(key)),
  });
}

export function valueAt(table: object, key: string): unknown {
  return key.split('.').reduce<unknown>((value, name) => (value as Table)?.[name], table);
}

/** `undefined` removes the key, and any table that this leaves empty. */
export function assign(table: Table, key: string, value: unknown): Table {
  const [name, ...rest] = key.split('.') as [string, ...string[]];
  const inner = Object.hasOwn(table, name) ? (table[name] as Table) : {};
  const next = rest.length > 0 ? assign(inner, rest.join('.'), value) : value;
  const isEmptied = rest.length > 0 && Object.keys(next as Table).length === 0;
  if (next === undefined || isEmptied) delete table[name];
  else table[name] = next;
  return table;
}

function nodesOf(
  schema: z.core.$ZodType,
  at: string[],
): { key: string; schema: z.core.$ZodType; isTable?: boolean }[] {
  if (
    schema instanceof z.ZodOptional ||
    schema instanceof z.ZodPrefault ||
    schema instanceof z.ZodDefault
  )
    return nodesOf(schema.unwrap(), at);
  const key = at.join('.');
  if (schema instanceof z.ZodRecord)
    return [{ key, schema, isTable: true }, ...nodesOf(schema.valueType, [...at, '*'])];
  if (!(schema instanceof z.ZodObject)) return [{ key, schema }];
  return Object.entries<z.ZodType>(schema.shape).flatMap(([name, member]) =>
    nodesOf(member, [...at, name]),
  );
}

function keysLike(key: string): string[] {
  return settingKeys().map((known) => filledIn(known, key));
}

/** Each `*` is taken from the same place in `key`. */
function filledIn(known: string, key: string): string {
  const given = key.split('.');
  return known
    .split('.')
    .map((name, index) => (name === '*' ? (given[index] ?? 'NAME') : name))
    .join('.');
}

/** cc-connect ignores a value of the wrong type, and ids and secrets are text even when all digits. */
function platformOption(key: string, typed: string): string | number | boolean {
  if (/^(true|false)$/.test(typed)) return typed === 'true';
  const isCount = /(_ms|_secs?|_seconds|_mins|_minutes|timeout|limit)$/.test(key);
  return isCount && /^\d{1,9}$/.test(typed) ? Number(typed) : typed;
}

function tomlValue(typed: string): unknown {
  try {
    return (parse(`value = ${typed}`) as Table).value;
  } catch {
    return undefined;
  }
}

/** A model's provider gives its fields in JSON or in Python, and people paste them from there. */
function modelField(key: string, typed: string): unknown {
  const value = tomlValue(typed) ?? jsonValue(typed);
  if (value !== undefined) return value;
  if (!/^\s*([[{]|(true|false|null)$)/i.test(typed)) return typed;
  throw new Refusal('setting-invalid', {
    key,
    cause: 'write it as JSON, with true and false in lower case, and without null',
  });
}

/** TOML has no null to keep one in. */
function jsonValue(typed: string): unknown {
  let hasNull = false;
  try {
    const value: unknown = JSON.parse(typed, (_, each: unknown) => {
      hasNull ||= each === null;
      return each;
    });
    return hasNull ? undefined : value;
  } catch {
    return undefined;
  }
}
