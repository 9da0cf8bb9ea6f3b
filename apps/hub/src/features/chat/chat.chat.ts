import { alone } from '../../core/messenger/arguments.js';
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

const help: Command = {
  effect: 'read',
  input: {},
  run(chat) {
    const { voice } = chat;
    const entries = [...chat.helpLines(), voice.say('help-notices'), voice.say('help-decisions')];
    return [
      ...entries.map((entry) => `- ${entry}`),
      '',
      voice.say('help-footer', chat.decisionWords),
    ];
  },
};

export const CHAT_VERBS: Verb[] = [
  {
    words: ['more', '更多', '下一页'],
    help: 'help-more',
    parse: alone(more),
  },
  { words: ['help', '?', '帮助'], parse: alone(help) },
];
