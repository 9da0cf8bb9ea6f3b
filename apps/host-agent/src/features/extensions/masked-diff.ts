import { structuredPatch } from 'diff';
import { applyEdits, format } from 'jsonc-parser';
import { Document, isTable, type Key } from '#documents';
import { MASK } from '#secrets';
import { maskSecrets } from './secrets.js';
import { maskArguments } from './withholding.js';

/** A subject is something that an edit adds or takes out. */
export interface Subject {
  readonly at: readonly Key[];
  readonly value: unknown;
  /** It came through the hub, so it has no secret, and all of it must be seen. */
  readonly isPublic?: boolean;
}

const QUOTED = String.raw`"(?:\\.|[^"\\\n])*"`;
const NUMBER = String.raw`(?<![\w.-])\d[\w.:-]{2,}(?![\w.:-]*[ \t]*=)`;
const JSON_TOKEN = new RegExp(String.raw`${QUOTED}|//.*|/\*[^]*?\*/|${NUMBER}`, 'g');
const TOML_TOKEN = new RegExp(
  String.raw`"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|${QUOTED}|'[^'\n]*'|#.*|${NUMBER}`,
  'g',
);

/**
 * The lines around an edit may hold anything, so nothing in them is trusted to be harmless: every
 * comment and value is hidden but those of the subjects, and of those, all that may be a secret.
 */
export function maskedDiff(before: Document, after: Document, subjects: Subject[]): string {
  const allowed = new Map<string, string>();
  for (const { at, value, isPublic } of subjects) {
    for (const key of at) allowed.set(String(key), allowed.get(String(key)) ?? String(key));
    if (!isPublic) allow(allowed, value, maskArguments(value, at.map(String)));
  }
  for (const { value, isPublic } of subjects) if (isPublic) allow(allowed, value, value, true);
  // A file that is all on one line is laid out, or the one line would be the whole diff.
  const isDense =
    !before.isToml && /^.{400}/m.test(before.text.trim()) && !/\n\s*"/.test(before.text);
  const [from, to] = [before, after].map((document) => {
    const text = maskedText(document, allowed).replace(/^\ufeff|\r(?=\n)/g, '');
    return isDense
      ? applyEdits(text, format(text, undefined, { insertSpaces: true, tabSize: 2 }))
      : text;
  });
  const { hunks } = structuredPatch('', '', from!, to!, '', '', { context: 2 });
  const lines = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
    ...lines.filter((line) => !line.startsWith('\\')),
  ]);
  return escapeInvisible(lines.join('\n'));
}

/** Spells out the characters that would show as nothing, or reorder what is shown. */
export function escapeInvisible(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Cf}\u2028\u2029]/gu,
    (letter) => `\\u{${letter.codePointAt(0)!.toString(16)}}`,
  );
}

function allow(allowed: Map<string, string>, value: unknown, safe: unknown, wins = false): void {
  if (Array.isArray(value) || isTable(value)) {
    for (const [key, each] of Object.entries(value)) {
      if (wins) allowed.set(key, key);
      allow(allowed, each, (safe as Record<string, unknown>)[key], wins);
    }
  } else if (wins || safe !== value || !allowed.has(String(value))) {
    allowed.set(String(value), String(safe));
  }
}

function maskedText({ text, isToml, path }: Document, allowed: Map<string, string>): string {
  const decoded = (token: string): string =>
    /^"[^"\\]*"$|^'[^']*'$/.test(token)
      ? token.slice(1, -1)
      : String(new Document(path, isToml ? `a = ${token}` : `{"a": ${token}}`).value.a);
  const follows = isToml ? /[ \t]*[=.]/y : /\s*:/y;
  return text.replace(isToml ? TOML_TOKEN : JSON_TOKEN, (token, offset: number) => {
    if (/^[#/]/.test(token)) return `${token[0] === '#' ? '#' : '//'} ${MASK}`;
    if (/^\d/.test(token)) return allowed.get(token) === token ? token : MASK;
    const value = decoded(token);
    follows.lastIndex = offset + token.length;
    const isKey = follows.test(text) || text[offset - 1] === '.';
    // A key can be the path of a project, which may be one that is excluded.
    const safe = allowed.get(value) ?? (isKey && !value.includes('/') ? maskSecrets(value) : MASK);
    return safe === value ? token : JSON.stringify(safe);
  });
}
