import { getScreen } from '#features/terminal';
import { pictureOf } from '#picture';
import type { Session } from '#protocol';
import { maskedScreen, secretsIn, secretsInCommand } from '#secrets';
import type { Reply } from '../../core/conversations/reply.js';
import { targeted } from '../../core/messenger/arguments.js';
import { sessionCommand, type ChatScope } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

async function showScreen(chat: ChatScope, { id, handle, status }: Session): Promise<Reply> {
  const screen = await chat.carryOut(getScreen, { session: id });
  const masked = maskedScreen(screen, status === 'waiting' ? secretsInCommand : secretsIn);
  // Rules as wide as the pane, and runs of blank rows, are mere clutter on a phone.
  const tidied = (chat.caller.chat?.platform ? masked : screen).text
    .replace(/([─╌━])\1{24,}/g, (rule) => rule.slice(0, 24))
    .replace(/\n{3,}/g, '\n\n');
  return [
    chat.voice.say('screen-of', { handle }),
    { code: tidied },
    { picture: () => pictureOf(masked) },
  ];
}

export const TERMINAL_VERBS: Verb[] = [
  {
    words: ['screen', '屏幕', '截图'],
    help: 'help-screen',
    parse: targeted((target) => sessionCommand(getScreen, target, showScreen)),
  },
];
