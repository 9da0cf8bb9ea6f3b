import { decisionWords } from '../../core/chat/decision.js';
import { alone } from '../../core/messenger/arguments.js';
import type { Command } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

const more: Command = {
  effect: 'read',
  input: {},
  run(chat) {
    const next = chat.shown.more as Command | undefined;
    return next ? next.run(chat, next.input) : chat.voice.say('nothing-more');
  },
};

const help: Command = {
  effect: 'read',
  input: {},
  run({ voice, verbs, exchange }) {
    const entries = verbs.flatMap((verb) => verb.help?.[voice.language === 'zh' ? 1 : 0] ?? []);
    const lines = [...entries, voice.say('help-notices'), voice.say('help-decisions')].map(
      (entry) => `- ${entry}`,
    );
    return `${lines.join('\n')}\n\n${voice.say('help-footer', decisionWords(exchange.gate, voice.language))}`;
  },
};

export const CHAT_VERBS: Verb[] = [
  {
    words: ['more', '更多', '下一页'],
    help: ['`more`: the rest of a list or a reply', '`更多`：列表或回复的其余部分'],
    parse: alone(more),
  },
  { words: ['help', '?', '帮助'], parse: alone(help) },
];
