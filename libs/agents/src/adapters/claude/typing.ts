import type { Typing } from '../../contract/index.js';
import { promptBox } from './prompt-box.js';

/**
 * A long or many-lined paste is folded into a placeholder and shown to the model as somebody
 * else's words, so each line is pasted alone, in short pieces. None may start with `!`, which
 * puts some versions into shell mode wherever in the text it falls.
 */
const PIECE = /\n?[^\n]{1,300}!*|\n/gu;
/** Some versions attach the image when a paste ends in its path. */
const IMAGE_EXTENSION = /(?<=\.)(?=png|jpe?g|gif|webp)/i;

export const claudeTyping: Typing = {
  // Without the space, Enter would accept a completion of `@file`, or continue a line after `\`.
  pastes: (text) => piecesOf(`${text} `),

  promptBox,
  interruptKey: '\x1b',
};

export function piecesOf(text: string): string[] {
  return text.match(PIECE)!.flatMap((piece) => piece.split(IMAGE_EXTENSION));
}
