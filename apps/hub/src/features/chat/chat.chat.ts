import { decisionWords } from '../../core/gate/decision.js';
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
    const entries = verbs.flatMap((verb) => (verb.help ? voice.say(verb.help) : []));
    const lines = [...entries, voice.say('help-notices'), voice.say('help-decisions')].map(
      (entry) => `- ${entry}`,
    );
    return `${lines.join('\n')}\n\n${voice.say('help-footer', decisionWords(exchange.gate, voice.language))}`;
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
