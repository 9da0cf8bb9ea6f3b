import { screenText } from '#tmux';
import type { Typing } from '../../contract/index.js';
import { ESCAPE } from '../../shared/typing/keys.js';
import { rejectionsIn } from '../../shared/typing/rejections.js';
import { claudeKeys } from './keys.js';
import { promptBox } from './prompt-box.js';

/**
 * A long or many-lined paste is folded into a placeholder and shown to the model as somebody
 * else's words, so each line is pasted alone, in short pieces. None may start with `!`, which
 * puts some versions into shell mode wherever in the text it falls.
 */
const PIECE = /\n?[^\n]{1,300}!*|\n/gu;
/** Some versions attach the image when a paste ends in its path. */
const IMAGE_EXTENSION = /(?<=\.)(?=png|jpe?g|gif|webp)/i;

const VIM_MODE = /^ *-- (INSERT|VISUAL.*) --/m;
/** The hook's command, in brackets, may come before its reason. */
const BLOCKED =
  /^UserPromptSubmit operation blocked by hook:\s*(?:\[.*?\]: )?(.*?)(?:\n+Original prompt:|$)/s;

export const claudeTyping = (folder: string): Typing => ({
  // Without the space, Enter would accept a completion of `@file`, or continue a line after `\`.
  pastes: (text) => piecesOf(`${text} `),

  promptBox: (screen) => promptBox(screen),
  filledBox: (screen) => promptBox(screen, true),
  keys: () => claudeKeys(folder),
  keyBeforeInterrupt: (screen) =>
    VIM_MODE.test(screenText(screen).split('\n').slice(-4).join('\n')) ? ESCAPE : undefined,
  rejectionSince: rejectionsIn('system', BLOCKED),
});

export function piecesOf(text: string): string[] {
  return text.match(PIECE)!.flatMap((piece) => piece.split(IMAGE_EXTENSION));
}
