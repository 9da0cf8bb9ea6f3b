import type { GateSettings } from '#config';
import { CODE, fold, type Decision, type Language } from '#protocol';
import { hasChinese } from '#text';
import { tidy } from '../messenger/arguments.js';

/** The whole message must be one of the words, with or without a code. "ok?" is a question. */
export function parseDecision(message: string, gate: GateSettings): Decision | undefined {
  if (fold(message).includes('?')) return undefined;
  const text = tidy(message);
  const lists = [
    ['cancel', gate.cancel_words],
    ['confirm', gate.confirm_words],
  ] as const;
  for (const [kind, words] of lists) {
    for (const word of words.map(tidy)) {
      if (word === '' || !text.startsWith(word)) continue;
      if (text === word) return { kind };
      const rest = text.slice(word.length);
      const isApart = /^\s/.test(rest) || hasChinese(word);
      if (isApart && CODE.test(rest.trim())) return { kind, code: rest.trim() };
    }
  }
  return undefined;
}

/** The words to suggest: of those that the gate accepts, the first in the person's language. */
export function decisionWords(gate: GateSettings, language: Language): { yes: string; no: string } {
  const pick = (words: string[]): string =>
    words.find((word) => hasChinese(word) === (language === 'zh')) ?? words[0]!;
  return { yes: pick(gate.confirm_words), no: pick(gate.cancel_words) };
}
