import { isUtf8 } from 'node:buffer';
import { lstatSync, readFileSync, statSync } from 'node:fs';
import { parse } from '@decimalturn/toml-patch';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { z } from 'zod';
import { Document } from '#documents';
import { Refusal } from '#phrases';
import { overridesIn } from './environment.js';
import { assertKnown, assign, unknownSetting, valueAt, valueFromText, type Table } from './keys.js';
import { Settings } from './schema.js';
import { writePrivate } from './state-file.js';

/** This stays in a file whose last setting was removed, since an empty one is taken for an accident. */
const NO_SETTINGS = '# Every setting is at its default.\n';
/** This stands for bytes that could not be decoded. */
const GARBLED = '\ufffd';
const INVISIBLE = /[^\S \t\r]|\p{Cf}/u;

/** `config.toml` gives way to what the environment sets. Edits keep the user's comments and layout. */
export class SettingsFile {
  constructor(
    readonly path: string,
    private readonly env = process.env,
  ) {}

  /** It changes whenever the file does. */
  get stamp(): string {
    try {
      const stat = statSync(this.path, { throwIfNoEntry: false });
      return `${stat?.ino} ${stat?.size} ${stat?.ctimeMs}`;
    } catch (error) {
      return (error as Error).message;
    }
  }

  read(): Settings {
    return this.settingsFrom(this.written() ?? {});
  }

  /** Gives what the file itself says, or nothing if it is missing or empty, as it is while an editor saves. */
  written(): Table | undefined {
    const text = this.text();
    if (!text.trim()) return undefined;
    const table = this.parse(text);
    // A legacy encoding cannot be told from another, and a path read in the wrong one excludes nothing.
    if (JSON.stringify(table).includes(GARBLED))
      throw new Refusal('settings-not-utf8', { path: this.path });
    return table;
  }

  /** Lays the environment over a table, and the result over the defaults. */
  settingsFrom(written: Table): Settings {
    const table = structuredClone(written);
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
    const bytes = this.bytes();
    if (!isUtf8(bytes) && !getBOMEncoding(bytes))
      throw new Refusal('document-not-utf8', { path: this.path });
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
    await writePrivate(this.path, edited.text.trim() ? edited.text : NO_SETTINGS);
  }

  private text(): string {
    return legacyHookDecode(this.bytes()).replace(/\r(?!\n)/g, '\n');
  }

  private bytes(): Buffer {
    try {
      // A link that leads nowhere is a file that cannot be read, and not the absence of one.
      return lstatSync(this.path, { throwIfNoEntry: false })
        ? readFileSync(this.path)
        : Buffer.of();
    } catch (error) {
      const cause = String((error as NodeJS.ErrnoException).code);
      throw new Refusal('settings-closed', { path: this.path, cause });
    }
  }

  private parse(text: string): Table {
    try {
      return parse(text) as Table;
    } catch (error) {
      // The message quotes the offending line, which may hold a secret; only its ends are kept.
      const lines = (error as Error).message.trim().split('\n');
      const cause = [...new Set([lines[0], lines.at(-1)])].join(' ');
      const line = Number(/\((\d+), \d+\)/.exec(cause)?.[1]);
      if (INVISIBLE.test(text.split('\n')[line - 1] ?? ''))
        throw new Refusal('settings-odd-space', { path: this.path, line });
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
    const [key, cause] = [
      issue.path.filter((name) => typeof name === 'string').join('.'),
      issue.message,
    ];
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
