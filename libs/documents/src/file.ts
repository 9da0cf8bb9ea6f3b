import { isUtf8 } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import { Refusal } from '#phrases';

const MOST_MB = 16;

/** Nothing for bytes that would not survive being written back. A byte order mark is kept. */
export function asText(bytes: Buffer): string | undefined {
  return isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
}

/** Another program's file, as text that gives the same bytes again; nothing if there is no file. */
export function readEditable(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (!stats.isFile() || stats.size > MOST_MB * 2 ** 20)
    throw new Refusal('document-too-large', { path, mb: MOST_MB });
  return editableText(path, readFileSync(path));
}

/** Refuses bytes that are not text, and names the first line that has one. */
export function editableText(path: string, bytes: Buffer): string {
  const text = asText(bytes);
  if (text !== undefined) return text;
  const lines = bytes.toString('latin1').split('\n');
  const line = lines.findIndex((each) => asText(Buffer.from(each, 'latin1')) === undefined) + 1;
  throw new Refusal('document-line-not-utf8', { path, line });
}
