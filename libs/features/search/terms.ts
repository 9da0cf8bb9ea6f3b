// Turns what a person searches for into a query for the index, and a pattern for snippets and highlights.
import { CAMEL_HUMP, letterPairs, WORD_PIECE } from '#text';

const ENDING = '(?:ie[sd]|y?ing|e[sd]|[esy])';
const FILLER = /^(an?|the|of|to|in|on|for|with|about|is|was)$/i;

/** An FTS5 query that needs every word, and has nothing of the text's own syntax. Empty if it has none. */
export function matchExpression(query: string): string {
  const conditions = wordsIn(query).map((word) => {
    if (isUnspaced(word)) return unspacedCondition(word);
    const pieces = word.split(' ');
    const spellings = new Set([
      word,
      pieces.map((each) => each.replace(CAMEL_HUMP, ' ')).join(' '),
    ]);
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
          .replace(CAMEL_HUMP, ' ')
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
      Array.from(typed.matchAll(WORD_PIECE), ([piece, run]) => (run ? `\n${run}\n` : piece))
        .join(' ')
        .split('\n'),
    )
    .map((word) => word.trim())
    .filter(Boolean);
  const telling = words.filter((word) => !FILLER.test(word));
  return [...new Set(telling.length > 0 ? telling : words)];
}

function unspacedCondition(run: string): string {
  const pairs = letterPairs(run);
  if (pairs.length === 0) return `"${run}" *`;
  const apart = halves(run).map((pair) => `"${pair}"`);
  return `"${pairs.join(' ')}"${apart.length > 0 ? ` OR (${apart.join(' AND ')})` : ''}`;
}

/** "重试逻辑" is most likely two words, which a text may have apart. */
function halves(run: string): string[] {
  const pairs = letterPairs(run);
  return pairs.length > 1 && pairs.length % 2 ? pairs.filter((_, at) => at % 2 === 0) : [];
}

function isUnspaced(word: string): boolean {
  return !!word.matchAll(WORD_PIECE).next().value?.[1];
}
