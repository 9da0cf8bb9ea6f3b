import { typeable } from '#text';
import type { Typing } from '../../contract/index.js';
import { claudeMentions } from '../../shared/typing/mentions.js';
import { promptBox } from './prompt-box.js';

/** Claude Code takes these as a shell command, a slash command or a request to quit, not as a message. */
const COMMAND = /^([!/&]|(exit|quit|:w?q!?)$)/i;
/**
 * A long or many-lined paste is folded into a placeholder and shown to the model as somebody
 * else's words, so each line is pasted alone, in short pieces. None may start with `!`, which
 * puts some versions into shell mode wherever in the text it falls.
 */
const PIECE = /\n?[^\n]{1,300}!*|\n/gu;
/** Some versions attach the image when a paste ends in its path. */
const IMAGE_EXTENSION = /(?<=\.)(?=png|jpe?g|gif|webp)/i;

export const claudeTyping: Typing = {
  asTyped(text) {
    const plain = typeable(text);
    return COMMAND.test(plain) ? `[chat] ${plain}` : plain;
  },

  attachments: claudeMentions,

  // Without the space, Enter would accept a completion of `@file`, or continue a line after `\`.
  pastes: (text) => piecesOf(`${text} `),

  promptBox,
  interruptKey: '\x1b',
};

export function piecesOf(text: string): string[] {
  return text.match(PIECE)!.flatMap((piece) => piece.split(IMAGE_EXTENSION));
}
