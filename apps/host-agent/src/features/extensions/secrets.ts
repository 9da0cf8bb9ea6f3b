import { isTable } from '#documents';
import { MASK, masked, secretsIn } from '#secrets';

/** Gives what is to stand in a secret's place. `name` is the best name that the text has for it. */
export type Substitute = (secret: { name: string; value: string; before: string }) => string;

const SECRET_NAME =
  /(key|secret|token|(?<![a-z])(pass|pat|auth|pin)|passw(or)?d|passphrase|pwd|credentials?|authorization|cookie|signature)$/i;
/** Any value in one of these may be a secret, whatever it is called. */
export const SECRET_TABLE = /^(env|environment|headers|http_headers)$/;
const HARMLESS =
  /^(|true|false|\d{1,2}|debug|info|warn|error|production|development|sse|(application|text)\/[a-z-]+)$/i;
const REFERENCE = /^(\$\{\w+\}|\$[A-Z_][A-Z\d_]*|\{env:\w+\})$/;
const SCHEME = /^(Bearer|Basic|Token) +/i;
/** After one of these comes `NAME=value`, `Name: value` or `user:password`. */
const PAIR_FLAG = /^(-[eHu]|--env|--headers?|--user)$/;

const WORD = String.raw`(?<=")[^"]+|(?<=')[^']+|[^\s"'\x60;|&<>()]+`;
const NAME = String.raw`(?<![\w.-])(?<name>[\w.-]{1,80})`;
const LEAD = String.raw`["']?(?:(?:Bearer|Basic|Token) +)?`;

/** Each has the secret last. `always` is for places where the name does not matter. */
const IN_TEXT = [
  { always: true, pattern: String.raw`https?://(?<value>[^\s:/@]{1,500})(?=:?@)` },
  { always: true, pattern: String.raw`://[^\s:/@]{0,100}:(?<value>[^\s/]{1,500})(?=@)` },
  { always: true, pattern: String.raw`(?<=[^\s&])[?&](?<name>[\w.-]{1,80})=(?<value>[^\s&#"']+)` },
  {
    always: true,
    pattern: String.raw`(?<!\S)(?:-u|--user)[ =]["']?[^\s:]{1,100}:(?<value>[^\s"']+)`,
  },
  {
    always: true,
    pattern: String.raw`(?<!\S)(?:-H|--header)[ =]["']${NAME}: *${LEAD}(?<value>[^"']+)`,
  },
  {
    always: true,
    pattern: String.raw`(?<![^\s;"'])(?<name>[A-Z_][A-Z\d_]{0,80})=["']?(?<value>${WORD})`,
  },
  { always: true, pattern: String.raw`\bBearer +(?<value>${WORD})` },
  { always: false, pattern: String.raw`\$\{(?<name>\w{1,80}):-(?<value>[^}]{1,500})` },
  {
    always: false,
    pattern: String.raw`(?<!\S)--?(?<name>[\w-]{1,80})\s+${LEAD}(?<value>(?!-)(?:${WORD}))`,
  },
].map(({ always, pattern }) => ({ always, pattern: new RegExp(pattern, 'g') }));

/** Only the name is matched at first, so that a harmless pair cannot swallow a secret one. */
const PAIR_START = new RegExp(String.raw`(?<!\$\{|\{env:)${NAME}\\?["']? ?[=:] ?\\?${LEAD}`, 'g');
const PAIR_VALUE = new RegExp(WORD, 'y');
const LONG_WORD = /(?<![\w.-]|sha256:|#|\$\{?|\{env:)[\w-][\w.-]{11,}/g;
const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/i;

/** Gives the same value with each secret replaced. Secrets are told by their place, their name or their form. */
export function withoutSecrets<Value>(
  value: Value,
  substitute: Substitute,
  at: string[] = [],
): Value {
  const [holder = '', name = ''] = ['', '', ...at].slice(-2);
  if (Array.isArray(value)) {
    return value.map((item: unknown, index) =>
      typeof item === 'string' && !SECRET_NAME.test(name) && !SECRET_TABLE.test(holder)
        ? inArgument(String(value[index - 1] ?? ''), item, substitute)
        : withoutSecrets(item, substitute, at),
    ) as Value;
  }
  if (isTable(value)) {
    const entries = Object.entries(value).map(([key, each]) => [
      key,
      withoutSecrets(each, substitute, [...at, key]),
    ]);
    return Object.fromEntries(entries) as Value;
  }
  if (typeof value !== 'string' && typeof value !== 'number') return value;
  const isSecret = SECRET_TABLE.test(holder) || SECRET_NAME.test(name);
  const text = isSecret
    ? replaceWhole(name, String(value), substitute)
    : inText(String(value), substitute);
  return text === String(value) ? value : (text as Value);
}

export function maskSecrets<Value>(value: Value, at?: string[]): Value {
  return withoutSecrets(value, () => MASK, at);
}

function isPublic(value: string): boolean {
  return HARMLESS.test(value) || REFERENCE.test(value);
}

function replaceWhole(name: string, text: string, substitute: Substitute, before = ''): string {
  const scheme = SCHEME.exec(text)?.[0] ?? '';
  const value = text.slice(scheme.length);
  return isPublic(value) ? text : scheme + substitute({ name, value, before });
}

function inArgument(flag: string, word: string, substitute: Substitute): string {
  if (/^-[\w-]+$/.test(flag) && SECRET_NAME.test(flag)) return replaceWhole(flag, word, substitute);
  const [head, name = ''] = /^([\w.@-]+)[=:] */.exec(word) ?? [];
  const isPair = head && (PAIR_FLAG.test(flag) || SECRET_NAME.test(name));
  return isPair
    ? head + replaceWhole(name, word.slice(head.length), substitute)
    : inText(word, substitute);
}

function inText(text: string, substitute: Substitute): string {
  let [result, end] = ['', 0];
  for (const { name, from, to } of placesIn(text).sort((a, b) => a.from - b.from || b.to - a.to)) {
    if (from >= end) {
      const [value, before] = [text.slice(from, to), text.slice(0, from)];
      result += text.slice(end, from) + substitute({ name, value, before });
    }
    end = Math.max(end, to);
  }
  return result + text.slice(end);
}

function placesIn(text: string): { name: string; from: number; to: number }[] {
  const found: ReturnType<typeof placesIn> = [];
  const add = (name: string, value: string | undefined, to: number): void => {
    if (!value || isPublic(value)) return;
    // What the shell works out is no secret, and hiding it would hide what is run.
    const isShellExpansion = SECRET_NAME.test(name)
      ? /^\$([({]|$)/.test(value) || (value[0] === '$' && text.includes(`${value.slice(1)}=`))
      : /\$([\w({]|$)|^[~.]?\//.test(value);
    if (!isShellExpansion) found.push({ name, from: to - value.length, to });
  };
  for (const { always, pattern } of IN_TEXT) {
    for (const { 0: match, index, groups } of text.matchAll(pattern)) {
      const { name = 'secret', value } = groups!;
      if (always || SECRET_NAME.test(name)) add(name, value, index + match.length);
    }
  }
  for (const { 0: match, index, groups } of text.matchAll(PAIR_START)) {
    PAIR_VALUE.lastIndex = index + match.length;
    if (SECRET_NAME.test(groups!.name!))
      add(groups!.name!, PAIR_VALUE.exec(text)?.[0], PAIR_VALUE.lastIndex);
  }
  for (const { 0: word, index } of text.matchAll(LONG_WORD))
    if (looksRandom(word)) add('secret', word, index + word.length);
  return found;
}

function looksRandom(word: string): boolean {
  const isMixed = (run: string): boolean => run.length >= 16 && /\d/.test(run) && /\D/.test(run);
  return masked(word) !== word || UUID.test(word) || word.split(/[_.-]/).some(isMixed);
}

const ASSIGNED =
  /(?:password|passwd|secret|token|api[_-]?key)["']?(?:=(?!["'])|[ \t]{0,3}[=:][ \t]{0,3}["'])([\w+/=!@#%^*-]{8,200})(?![\w.([])/i;
const PLACEHOLDER = /your|example|placeholder|sample|dummy|xxx|\.\.\.|\*\*\*|key|token|password/i;

/** Gives the number of the first line with a secret. It is for prose and code, where nothing can stand in for one. */
export function lineWithSecret(text: string): number | undefined {
  const holdsOne = (line: string): boolean => {
    if (/-----BEGIN [A-Z ]*PRIVATE KEY/.test(line)) return true;
    const assigned = ASSIGNED.exec(line)?.[1];
    if (assigned && !/^[A-Z_]+$/.test(assigned) && !PLACEHOLDER.test(assigned)) return true;
    // Manuals are full of keys that only show the form.
    const claimed = line.replace(/[\w.-]+/g, (word) =>
      /your|example|xxx/i.test(word) ? '' : word,
    );
    return secretsIn(claimed).some(({ by }) => by !== 'random');
  };
  return text.split('\n').findIndex(holdsOne) + 1 || undefined;
}
