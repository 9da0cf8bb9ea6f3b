import { describeChoices, TUNING, type Setting } from '#features/tuning';
import { Refusal } from '#phrases';
import { hasChinese } from '#text';
import { isTarget, tidy } from '../../core/messenger/arguments.js';
import { offerToSend, proposing, type Command } from '../../core/messenger/command.js';
import { inPages } from '../../core/messenger/pages.js';
import type { Parser, Verb } from '../../core/messenger/verb.js';

/** A lone word is the session only if it names one. A model's name keeps its letter case. */
function parser(setting: Setting): Parser {
  const { list, propose } = TUNING[setting];
  return (rest, vocabulary) => {
    const words = rest
      .replace(/[\s.!。！]+$/, '')
      .split(/\s+/)
      .filter(Boolean);
    const first = tidy(words[0] ?? '');
    const isSession = first.startsWith('@') || vocabulary.isA('session', first);
    const session = isSession || (words.length === 2 && isTarget(first)) ? first : undefined;
    const [name, ...more] = words.slice(session ? 1 : 0);
    if (more.length > 0) return undefined;
    if (name && !session && isSentence(setting, name)) return undefined;
    if (name) return orOfferToSend(proposing(propose, { session, name }));
    return inPages(list, { session }, (voice, choices, page) =>
      describeChoices(voice, setting, { ...choices, options: page(choices.options, 12) }),
    );
  };
}

/** No model has a Chinese name, and no mode a long one, so "模型不对" is meant for the worker. */
function isSentence(setting: Setting, rest: string): boolean {
  return hasChinese(rest) && (setting === 'model' || rest.length > 2);
}

/** "model it" parses, but may never have been meant as a switch. */
function orOfferToSend(plain: Command): Command {
  return {
    ...plain,
    async run(chat, input) {
      try {
        return await plain.run(chat, input);
      } catch (error) {
        const reason = Refusal.reasonFor(error);
        if (reason.key !== 'no-such-choice' || input.session) throw error;
        return [{ phrases: [reason] }, ...offerToSend(chat, chat.session(undefined))];
      }
    },
  };
}

export const TUNING_VERBS: Verb[] = [
  { words: ['model', '模型'], help: 'help-model', parse: parser('model') },
  { words: ['mode', '模式'], help: 'help-mode', parse: parser('mode') },
];
