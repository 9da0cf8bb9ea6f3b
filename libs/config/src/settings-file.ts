import { existsSync, readFileSync } from 'node:fs';
import { parse } from '@decimalturn/toml-patch';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { z } from 'zod';
import { Document } from '#documents';
import { Refusal } from '#text';
import { overridesIn } from './environment.js';
import { assertKnown, assign, unknownSetting, valueAt, valueFromText, type Table } from './keys.js';
import { Settings } from './schema.js';
import { writePrivate } from './state-file.js';

/** `config.toml`, beneath what the environment sets. Edits keep the user's comments and layout. */
export class SettingsFile {
  constructor(
    readonly path: string,
    private readonly env = process.env,
  ) {}

  read(): Settings {
    const table = this.parse(this.text());
    for (const { key, value } of overridesIn(this.env)) assign(table, key, value);
    return this.validate(table);
  }

  /** Takes the value as typed: plain text, a TOML value, or a list with commas. */
  async set(key: string, typed: string): Promise<void> {
    assertKnown(key);
    const value = valueFromText(key, typed);
    this.validate(assign({}, key, value));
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
    const overriding = overridesIn(this.env).find((each) =>
      changes.some(
        ([key]) => `${key}.`.startsWith(`${each.key}.`) || each.key.startsWith(`${key}.`),
      ),
    );
    if (overriding)
      throw new Refusal('setting-from-environment', {
        key: overriding.key,
        variable: overriding.variable,
      });
    const text = this.text();
    const wanted = changes.reduce((each, change) => assign(each, ...change), this.parse(text));
    const edited = changes.reduce(
      (document, [key, value]) => {
        const names = key.split('.');
        // A table that this leaves empty goes too.
        const gone = names.findIndex(
          (_, at) => valueAt(wanted, names.slice(0, at + 1).join('.')) === undefined,
        );
        const at = value === undefined ? names.slice(0, gone + 1) : names;
        return value === undefined && document.get(at) === undefined
          ? document
          : document.edited({ at, value });
      },
      new Document(this.path, text),
    );
    await writePrivate(this.path, edited.text);
  }

  private text(): string {
    return existsSync(this.path) ? legacyHookDecode(readFileSync(this.path)) : '';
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
    const [key, cause] = [issue.path.join('.'), issue.message];
    const variable = overridesIn(this.env).find((each) =>
      `${key}.`.startsWith(`${each.key}.`),
    )?.variable;
    throw variable
      ? new Refusal('variable-invalid', { variable, cause })
      : new Refusal('setting-invalid', { key, cause });
  }
}

function firstLeaf(table: Table, key: string): string {
  const value = valueAt(table, key);
  const [name] = typeof value === 'object' && !Array.isArray(value) ? Object.keys(value!) : [];
  return name === undefined ? key : firstLeaf(table, `${key}.${name}`);
}
