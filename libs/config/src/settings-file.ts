import { existsSync, readFileSync } from 'node:fs';
import { parse, patch, stringify } from '@decimalturn/toml-patch';
import { closest } from 'fastest-levenshtein';
import type { z } from 'zod';
import { Refusal } from '#text';
import { Settings, settingKeys } from './schema.js';
import { writePrivate } from './state-file.js';

type Table = Record<string, unknown>;

/** `config.toml`. Edits keep the user's comments and layout. */
export class SettingsFile {
  constructor(readonly path: string) {}

  read(): Settings {
    return this.validate(this.parse(this.text()));
  }

  /** Takes the value as typed: plain text, a TOML value, or a list with commas. */
  async set(key: string, typed: string): Promise<void> {
    assertKnown(key);
    const alone = (value: unknown): Table => assign({}, key, value);
    const readings = [tomlValue(typed), typed, typed.split(/\s*[,，]\s*/).filter(Boolean)];
    const value = readings.find(
      (reading) => reading !== undefined && Settings.safeParse(alone(reading)).success,
    );
    if (value === undefined) this.validate(alone(readings[0] ?? typed));
    await this.edit(key, value);
  }

  /** Also removes a key that is not a setting, since that is how a mistyped one is repaired. */
  async unset(key: string): Promise<void> {
    if (valueAt(this.parse(this.text()), key) === undefined) assertKnown(key);
    else await this.edit(key, undefined);
  }

  /** Sets all of the values or none; null removes a key. */
  async setAll(values: Record<string, unknown>): Promise<void> {
    Object.keys(values).forEach(assertKnown);
    const changes = Object.entries(values).map(([key, value]): [string, unknown] => [
      key,
      value ?? undefined,
    ]);
    this.validate(
      changes.reduce((table, change) => assign(table, ...change), this.parse(this.text())),
    );
    await this.write(changes);
  }

  /** Sets a value that is known to be valid; `undefined` removes the key. */
  edit(key: string, value: unknown): Promise<void> {
    return this.write([[key, value]]);
  }

  private async write(changes: [key: string, value: unknown][]): Promise<void> {
    const text = this.text();
    const table = changes.reduce((each, change) => assign(each, ...change), this.parse(text));
    await writePrivate(this.path, text.trim() ? patch(text, table) : stringify(table));
  }

  private text(): string {
    return existsSync(this.path) ? new TextDecoder().decode(readFileSync(this.path)) : '';
  }

  private parse(text: string): Table {
    try {
      return parse(text) as Table;
    } catch (error) {
      // The message quotes the offending line, which may hold a secret; only its ends are kept.
      const lines = (error as Error).message.trim().split('\n');
      const cause = [...new Set([lines[0], lines.at(-1)])].join(' ');
      throw new Refusal('settings-unreadable', { path: this.path, cause });
    }
  }

  private validate(table: Table): Settings {
    const { data, error } = Settings.safeParse(table);
    if (data) return data;
    const issue = error.issues[0] as z.core.$ZodIssue;
    if (issue.code === 'unrecognized_keys') {
      throw unknownSetting(firstLeaf(table, [...issue.path, issue.keys[0]].join('.')));
    }
    throw new Refusal('setting-invalid', { key: issue.path.join('.'), cause: issue.message });
  }
}

export function assertKnown(key: string): void {
  if (!keysLike(key).includes(key)) throw unknownSetting(key);
}

export function valueAt(table: object, key: string): unknown {
  return key.split('.').reduce<unknown>((value, name) => (value as Table)?.[name], table);
}

/** The settings' keys, with each `*` filled in from the same place in `key`. */
function keysLike(key: string): string[] {
  const given = key.split('.');
  return settingKeys().map((known) =>
    known
      .split('.')
      .map((name, index) => (name === '*' ? (given[index] ?? 'NAME') : name))
      .join('.'),
  );
}

function unknownSetting(key: string): Refusal {
  return new Refusal('setting-unknown', {
    key,
    nearest: closest(key.toLowerCase(), keysLike(key)),
  });
}

function firstLeaf(table: Table, key: string): string {
  const value = valueAt(table, key);
  const [name] = typeof value === 'object' && !Array.isArray(value) ? Object.keys(value!) : [];
  return name === undefined ? key : firstLeaf(table, `${key}.${name}`);
}

function assign(table: Table, key: string, value: unknown): Table {
  const [name, ...rest] = key.split('.') as [string, ...string[]];
  const inner = Object.hasOwn(table, name) ? (table[name] as Table) : {};
  const next = rest.length > 0 ? assign(inner, rest.join('.'), value) : value;
  const isEmptied = rest.length > 0 && Object.keys(next as Table).length === 0;
  if (next === undefined || isEmptied) delete table[name];
  else table[name] = next;
  return table;
}

function tomlValue(typed: string): unknown {
  try {
    return (parse(`value = ${typed}`) as Table).value;
  } catch {
    return undefined;
  }
}
