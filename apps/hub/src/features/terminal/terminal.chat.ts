import { getScreen } from '#features/terminal';
import { pictureOf } from '#picture';
import type { Session } from '#protocol';
import { maskedScreen, secretsIn, secretsInCommand } from '#secrets';
import { compactScreen, labelOf } from '#wording';
import type { Reply } from '../../core/conversations/reply.js';
import { targeted } from '../../core/messenger/arguments.js';
import { sessionCommand, type ChatScope } from '../../core/messenger/command.js';
import type { Verb } from '../../core/messenger/verb.js';

async function showScreen(chat: ChatScope, session: Session): Promise<Reply> {
  const { id, status } = session;
  const screen = await chat.carryOut(getScreen, { session: id });
  const masked = maskedScreen(screen, status === 'waiting' ? secretsInCommand : secretsIn);
  const tidied = compactScreen((chat.caller.chat?.platform ? masked : screen).text);
  return [
    chat.voice.say('screen-of', { label: labelOf(session) }),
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
