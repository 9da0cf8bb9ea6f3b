import { isDeepStrictEqual } from 'node:util';
import { Refusal } from '#phrases';
import { isTable, type Edit, type Key, type Table } from './edit.js';
import { editJsonc, parseJsonc } from './jsonc.js';
import { editToml, parseToml } from './toml.js';

/** Another program's settings, in TOML or in JSON with comments. Edits keep the rest of the text. */
export class Document {
  readonly value: Table;

  /** `path` tells the format, and names the file in a refusal, which never quotes the text. */
  constructor(
    readonly path: string,
    readonly text: string,
  ) {
    const { value, line } = this.isToml ? parseToml(text) : parseJsonc(text);
    if (!isTable(value)) throw new Refusal('document-invalid', { path, line: line ?? 1 });
    this.value = value;
  }

  get isToml(): boolean {
    return this.path.endsWith('.toml');
  }

  get(at: readonly Key[]): unknown {
    return at.reduce<unknown>(member, this.value);
  }

  /** False when something other than the table or the list that `at` needs is in the way. */
  hasRoomFor(at: readonly Key[]): boolean {
    return at.every((key, depth) => {
      const holder = this.get(at.slice(0, depth));
      return holder === undefined || (typeof key === 'number' ? Array.isArray : isTable)(holder);
    });
  }

  /** The result is read back, and refused unless it means exactly what was asked. */
  edited(edit: Edit): Document {
    const refusal = new Refusal('document-uneditable', { path: this.path });
    if (!this.hasRoomFor(edit.at)) throw refusal;
    const wanted = applied(this.value, edit) as Table;
    try {
      const text = this.isToml ? editToml(this.text, edit, wanted) : editJsonc(this.text, edit);
      const result = new Document(this.path, text);
      if (isDeepStrictEqual(plain(result.value), plain(wanted))) return result;
    } catch {
      // A parser's own words may quote the file.
    }
    throw refusal;
  }
}

function member(holder: unknown, key: Key): unknown {
  const has = typeof holder === 'object' && holder !== null && Object.hasOwn(holder, key);
  return has ? (holder as Table)[key] : undefined;
}

function applied(holder: unknown, { at: [key, ...rest], value }: Edit): unknown {
  const next = rest.length > 0 ? applied(member(holder, key!), { at: rest, value }) : value;
  if (typeof key === 'number') {
    const list = (holder ?? []) as unknown[];
    if (next === undefined) return list.toSpliced(key, 1);
    return list.toSpliced(key < 0 ? list.length : key, rest.length > 0 ? 1 : 0, next);
  }
  const entries = Object.entries({ ...(holder as Table), [key!]: next });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}

/** Without empty tables and lists, which TOML does not keep once their last heading has gone. */
function plain(value: unknown): unknown {
  if (Array.isArray(value)) return value.length > 0 ? value.map(plain) : undefined;
  if (!isTable(value)) return value instanceof Date ? value.toISOString() : value;
  const entries = Object.entries(value)
    .map(([key, each]) => [key, plain(each)])
    .filter(([, each]) => each !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
