// How text and queries are split into terms. The index, snippets and highlights all go by this.

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}ー`;
/** A run of a script that has no spaces, or a word of one that has. */
const PIECE = new RegExp(
  String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`,
  'gu',
);
const HUMP = /(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g;
/** Longer than any word or hash: encoded data, which nobody searches for. */
const WORD_CHARS = 100;
const ENDING = '(?:ie[sd]|y?ing|e[sd]|[esy])';
const FILLER = /^(an?|the|of|to|in|on|for|with|about|is|was)$/i;

/**
 * For a tokenizer that splits at spaces. Chinese becomes overlapping pairs, so that two-character
 * words are found, and `retryLogic` counts both whole and as its parts.
 */
export function indexedForm(text: string): string {
  const terms: string[] = [];
  const wholes: string[] = [];
  for (const [piece, run] of text.normalize('NFKC').matchAll(PIECE)) {
    if (run) terms.push(pairsIn(run).concat(Array.from(run).at(-1)!).join(' '));
    else if (piece.length <= WORD_CHARS) {
      const parts = /[A-Z]/.test(piece) ? piece.replace(HUMP, ' ') : piece;
      terms.push(parts);
      if (parts !== piece) wholes.push(piece);
    }
  }
  return terms.concat(wholes).join(' ');
}

/** An FTS5 query that needs every word, and has nothing of the text's own syntax. Empty if it has none. */
export function matchExpression(query: string): string {
  const conditions = wordsIn(query).map((word) => {
    if (isUnspaced(word)) return unspacedCondition(word);
    const pieces = word.split(' ');
    const spellings = new Set([word, pieces.map((each) => each.replace(HUMP, ' ')).join(' ')]);
    return [...spellings].map((spelling) => `"${spelling}"`).join(' OR ');
  });
  return conditions.map((each) => `(${each})`).join(' AND ');
}

/** Finds roughly what the index matched, which also takes other endings of a word. */
export function matchPattern(query: string): RegExp {
  const stems = wordsIn(query).flatMap((word) =>
    isUnspaced(word)
      ? [word, ...halves(word)]
      : word
          .replace(HUMP, ' ')
          .split(' ')
          .map((part) => `${part.replace(new RegExp(`(?<=...)${ENDING}$`, 'i'), '')}${ENDING}?`),
  );
  return new RegExp(stems.sort((a, b) => b.length - a.length).join('|') || '(?!)', 'giu');
}

/** `retry.ts` stays one, as `retry ts`. Only letters, digits and those spaces are left. */
function wordsIn(query: string): string[] {
  const words = query
    .normalize('NFKC')
    .split(/\s+/)
    .flatMap((typed) =>
      Array.from(typed.matchAll(PIECE), ([piece, run]) => (run ? `\n${run}\n` : piece))
        .join(' ')
        .split('\n'),
    )
    .map((word) => word.trim())
    .filter(Boolean);
  const telling = words.filter((word) => !FILLER.test(word));
  return [...new Set(telling.length > 0 ? telling : words)];
}

function unspacedCondition(run: string): string {
  const pairs = pairsIn(run);
  if (pairs.length === 0) return `"${run}" *`;
  const apart = halves(run).map((pair) => `"${pair}"`);
  return `"${pairs.join(' ')}"${apart.length > 0 ? ` OR (${apart.join(' AND ')})` : ''}`;
}

/** "重试逻辑" is most likely two words, which a text may have apart. */
function halves(run: string): string[] {
  const pairs = pairsIn(run);
  return pairs.length > 1 && pairs.length % 2 ? pairs.filter((_, at) => at % 2 === 0) : [];
}

function pairsIn(run: string): string[] {
  const letters = Array.from(run);
  return letters.slice(1).map((letter, at) => letters[at]! + letter);
}

function isUnspaced(word: string): boolean {
  return !!word.matchAll(PIECE).next().value?.[1];
}
