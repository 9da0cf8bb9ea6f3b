import type { Finding } from './secret-finding.js';
import { secretForms } from './secret-forms.js';
import { knownKeys } from './secret-rules.js';

export const MASK = '•••';

/** Nothing in this can end a word, start a command or read a variable. */
const INERT = /^(?:[\p{L}\d_+/.=@!#%^*?~:,-]|\$\$)*/u;
const DECODES = /base64|b64decode|atob|xxd|openssl (?:enc|base64)/;
const RUNS_TEXT = /\b(?:eval|xargs|exec|system|(?:ba|z|da)?sh)\b/;
/** It could be the name of a program, a file, a host or a database. */
const READABLE = /^(?![\da-f-]{16})(?!.*\d[a-z]+\d)[a-z\d_.*/:-]+$/;

/** What looks like an API key, a token or a password. It goes by form, so it can miss one. */
export function secretsIn(text: string): Finding[] {
  const found = [...knownKeys(text), ...secretForms(text)];
  // A key that announces itself keeps its prefix, so that one can still tell what it was.
  const prefixed = new Map(
    found.flatMap(({ by, lead, from }) => (by === 'form' ? [[lead, from]] : [])),
  );
  return found.map((each) =>
    each.by === 'random' && each.lead === each.from
      ? { ...each, from: Math.min(prefixed.get(each.lead) ?? each.from, each.to) }
      : each,
  );
}

/** The parts of a command's secrets that can be hidden without hiding what the command does. */
export function secretsInCommand(text: string): Finding[] {
  const variables = new Set(text.match(/(?<=\$\{?)\w+/g));
  const [decodes, runsText] = [DECODES.test(text), RUNS_TEXT.test(text)];
  return secretsIn(text).flatMap((finding) => {
    const { from, to, by, name = '' } = finding;
    const value = INERT.exec(text.slice(from, to))![0];
    const isUsed = runsText || variables.has(name);
    const matters =
      by === 'random'
        ? decodes || /^(?:\/+[a-z]+){2}|\/[a-z]{2,}$/.test(value) || READABLE.test(value)
        : isUsed && READABLE.test(value);
    return value && !matters ? { ...finding, to: from + value.length } : [];
  });
}

/** Every line stays a line. */
export function masked(text: string, secrets = secretsIn(text)): string {
  let [result, end] = ['', 0];
  for (const { from, to } of secrets.toSorted((a, b) => a.from - b.from)) {
    if (from > end || !result) result += text.slice(end, from) + MASK;
    end = Math.max(end, to);
  }
  return result + text.slice(end);
}
