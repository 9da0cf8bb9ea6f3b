// Turns what a person searches for into a query for the index, and a pattern for snippets and highlights.
import { CAMEL_HUMP, letterPairs, WORD_PIECE } from '#text';

const ENDING = '(?:ie[sd]|y?ing|e[sd]|[esy])';
const FILLER = /^(an?|the|of|to|in|on|for|with|about|is|was)$/i;
/** 的 between two words joins them as "of" does. */
const PARTICLE = /(?<=..)的(?=..)/gu;
/** A query with more Chinese than this is a quotation. Taking it apart would hold the host up for seconds. */
const MOST_APART = 40;

/** An FTS5 query that needs every word, and has nothing of the text's own syntax. Empty if it has none. */
export function matchExpression(query: string): string {
  const words = wordsIn(query);
  const isQuotation = words.filter(isUnspaced).join('').length > MOST_APART;
  const conditions = words.map((word) => {
    if (isUnspaced(word)) return unspacedCondition(word, isQuotation);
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
      ? unspacedPattern(word)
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
      Array.from(typed.matchAll(WORD_PIECE), ([piece, run]) =>
        run ? `\n${run.replace(PARTICLE, '\n')}\n` : piece,
      )
        .join(' ')
        .split('\n'),
    )
    .map((word) => word.trim())
    .filter(Boolean);
  const telling = words.filter((word) => !FILLER.test(word));
  return [...new Set(telling.length > 0 ? telling : words)];
}

/**
 * "数据库超时" is several words, which a text may have apart. Wherever they divide, one pair of
 * characters is lost there, but never the first pair, the last, or two in a row.
 */
function unspacedCondition(run: string, isQuotation: boolean): string {
  const pairs = letterPairs(run).map((pair) => `"${pair}"`);
  if (pairs.length === 0) return `"${run}" *`;
  const whole = `"${letterPairs(run).join(' ')}"`;
  if (pairs.length < 3 || isQuotation) return whole;
  const inner = pairs.slice(1, -2).map((pair, at) => `(${pair} OR ${pairs[at + 2]})`);
  // Ranking costs the square of the conditions that match, so 哈哈哈… must not repeat one.
  const apart = new Set([pairs[0], ...inner, pairs.at(-1)]);
  // The whole run is asked for too, so that a text that has it ranks higher.
  return `${whole} OR (${[...apart].join(' AND ')})`;
}

/** Matches any stretch of two or more of the run's characters. */
function unspacedPattern(run: string): string {
  const pairs = letterPairs(run);
  return pairs.length === 0 ? run : `(?:(?=${[...new Set(pairs)].join('|')}).){1,${pairs.length}}.`;
}

function isUnspaced(word: string): boolean {
  return !!word.matchAll(WORD_PIECE).next().value?.[1];
}
