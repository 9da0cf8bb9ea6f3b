import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Finding } from './secret-finding.js';

type Rule = (typeof rules)[number];
type Context = Parameters<Rule['create']>[0];
type Source = Parameters<NonNullable<ReturnType<Rule['create']>['file']>>[0];

/**
 * These report a whole address, block or file, or a range that misses the secret, and our own forms
 * cover them. The filter would let a comment in the text switch masking off.
 */
const LEFT_OUT = /-(aws|gcp|privatekey|basicauth|database-connection-string|filter-comments)$/;
/** This part of a finding is kept, so that one can tell what it was. */
const PREFIX = /^(?:https:\/\/[^/]+\/|(?:[A-Za-z]{2,6}[_.-]){1,2})?/;

let reported: (readonly [number, number])[] = [];

// The rules are called directly, since secretlint's own runner is asynchronous, and its profiler
// keeps a record of every run for as long as the process lives.
const context = {
  createTranslator: () => () => ({}),
  report: ({ range }: Parameters<Context['report']>[0]) => reported.push(range),
} as unknown as Context;
const scanners = rules
  .filter(({ meta }) => !LEFT_OUT.test(meta.id))
  .map((rule) => rule.create(context, {}));

/** This finds the keys of the services that secretlint knows. */
export function knownKeys(text: string): Finding[] {
  reported = [];
  // Its rules miss a key that directly follows a letter, as it does in Chinese or after `\n` in JSON.
  const content = text.replace(/[^\0-\x7f]+|\\[nt]/g, (other) => ' '.repeat(other.length));
  for (const scanner of scanners)
    void scanner.file?.({ content, filePath: 'text', ext: '' } as Source);
  return reported.map(([lead, to]) => {
    const from = lead + PREFIX.exec(text.slice(lead, to))![0].length;
    return { lead, from, to, by: 'prefix' };
  });
}
