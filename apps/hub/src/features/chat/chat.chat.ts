import { alone, wordsOf } from '../../core/messenger/arguments.js';
import type { Command } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

const more: Command = {
  effect: 'read',
  input: {},
  run(chat) {
    const next = chat.memory.more;
    return next ? next.run(chat, next.input) : chat.voice.say('nothing-more');
  },
};

const EVERYDAY = ['list', 'use', 'talk', 'read', 'approve', 'run'] as const;
const ALL = /^(all|全部)$/;

function help(word: string | undefined): Command {
  return {
    effect: 'read',
    input: {},
    run(chat) {
      const { voice } = chat;
      const all = [...chat.helpLines(), voice.say('help-notices'), voice.say('help-decisions')];
      const verbs = word ? chat.synonymsOf(word) : [];
      const isAbout = (entry: string): boolean =>
        verbs.some((verb) => entry.includes(`\`${verb} `) || entry.includes(`\`${verb}\``));
      const entries = ALL.test(word ?? '') ? all : all.filter(isAbout);
      if (entries.length === 0)
        return [
          ...EVERYDAY.map((verb) => `- ${voice.say(`everyday-${verb}`)}`),
          '',
          voice.say('help-further'),
        ];
      return [
        ...entries.map((entry) => `- ${entry}`),
        '',
        voice.say('help-footer', chat.decisionWords),
      ];
    },
  };
}

export const CHAT_VERBS: Verb[] = [
  {
    words: ['more', '更多', '下一页'],
    help: 'help-more',
    parse: alone(more),
  },
  {
    words: ['help', '?', '帮助'],
    parse(rest) {
      const [word, further] = wordsOf(rest);
      return further ? undefined : help(word);
    },
  },
];
