import { describeChoices, TUNING, type Setting } from '#features/tuning';
import { isTarget, tidy } from '../../core/messenger/arguments.js';
import { proposing } from '../../core/messenger/command.js';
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
    if (name) return proposing(propose, { session, name });
    return inPages(list, { session }, (voice, choices, page) =>
      describeChoices(voice, setting, { ...choices, options: page(choices.options, 12) }),
    );
  };
}

export const TUNING_VERBS: Verb[] = [
  { words: ['model', '模型'], help: 'help-model', parse: parser('model') },
  { words: ['mode', '模式'], help: 'help-mode', parse: parser('mode') },
];
