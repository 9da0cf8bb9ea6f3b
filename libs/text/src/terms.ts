// Splits text into terms. An index and the queries made of it must split it alike.

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー`;
/** A run of a script that has no spaces, or a word of one that has. */
export const WORD_PIECE = new RegExp(
  String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`,
  'gu',
);
export const CAMEL_HUMP = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g;
/** Longer than any word or hash: encoded data, which nobody searches for. */
const WORD_CHARS = 100;

/**
 * For a tokenizer that splits at spaces. Chinese becomes overlapping pairs, so that two-character
 * words are found, and `retryLogic` counts both whole and as its parts.
 */
export function indexedForm(text: string): string {
  const terms: string[] = [];
  const wholes: string[] = [];
  for (const [piece, run] of text.normalize('NFKC').matchAll(WORD_PIECE)) {
    if (run) terms.push(letterPairs(run).concat(Array.from(run).at(-1)!).join(' '));
    else if (piece.length <= WORD_CHARS) {
      const parts = /[A-Z]/.test(piece) ? piece.replace(CAMEL_HUMP, ' ') : piece;
      terms.push(parts);
      if (parts !== piece) wholes.push(piece);
    }
  }
  return terms.concat(wholes).join(' ');
}

export function letterPairs(run: string): string[] {
  const letters = Array.from(run);
  return letters.slice(1).map((letter, at) => letters[at]! + letter);
}
