import type { Finding } from './secret-finding.js';
import { secretForms } from './secret-forms.js';
import { knownKeys } from './secret-rules.js';

export const MASK = '•••';

/** Keys, tokens and passwords are known only by their form, so this can miss one. */
export function secretsIn(text: string): Finding[] {
  const found = [...knownKeys(text), ...secretForms(text)];
  // A key that announces itself keeps its prefix, so that one can still tell what it was.
  const prefixed = new Map(
    found.flatMap(({ by, lead, from }) => (by === 'prefix' ? [[lead, from]] : [])),
  );
  return found.map((each) => ({
    ...each,
    from: Math.min(prefixed.get(each.from) ?? each.from, each.to),
  }));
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
