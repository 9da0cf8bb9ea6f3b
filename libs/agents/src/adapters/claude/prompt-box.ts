import { plainText, type Screen, type Span } from '#tmux';
import type { PromptBox } from '../../contract/index.js';

export const RULE = /^─{3}/;
const FIRST_ROW = /^❯(\s|$)/;
const LATER_ROW = /^( {2}|\s*$)/;
/** Some versions hide the middle of a very long text behind this, which may wrap at any letter. */
const FOLD = /\[[\s.]+[Truncated text\s]+#[\d\s+]+[lines\s.]+\]/;
export const STASH_KEY = '\x13';
export const STASH_TAKEN = /draft stashed|Stashed \(auto-restores/;
/** A permission dialog that opens over a draft leaves the box on screen beneath it. */
export const DIALOG_ABOVE = /^\s*Send or clear your message to answer/;

/** The box is the text between the last two rules. A long text pushes the upper one off the screen. */
export function promptBox({ rows }: Screen): PromptBox | undefined {
  const lines = rows.map(plainText);
  const bottom = lines.findLastIndex((line) => RULE.test(line));
  if (bottom < 1) return undefined;
  const top = lines.slice(0, bottom).findLastIndex((line) => RULE.test(line));
  const [first = '', ...later] = lines.slice(top + 1, bottom);
  const above = lines.slice(Math.max(0, top - 3), Math.max(0, top));
  const hasStart = FIRST_ROW.test(first);
  // With no rule above, a row or two is an earlier prompt that scrolled up, not a long text.
  if (top < 0 && later.length < 2) return undefined;

  if (!(hasStart ? later : [first, ...later]).every((line) => LATER_ROW.test(line)))
    return undefined;
  if (above.some((line) => DIALOG_ABOVE.test(line))) return undefined;
  const typed = rows.slice(top + 1, bottom).map((row) => typedIn(row).slice(2).trimEnd());
  const isEmpty = typed.every((row) => row === '');
  if (isEmpty && !hasStart) return undefined;

  // There is one place in the stash, and a second draft would overwrite the first.
  const isStashFree = ![...above, ...lines.slice(bottom)].some((line) => STASH_TAKEN.test(line));
  const unfolded = typed.join('\n').split(FOLD);
  return {
    rows: isEmpty ? [] : unfolded.at(-1)!.split('\n'),
    scrolled: !hasStart || later.length >= 2,
    stashKey: top >= 0 && hasStart && isStashFree ? STASH_KEY : undefined,
  };
}

/** A placeholder is dim, except for its first letter, which is under the cursor. */
function typedIn(row: readonly Span[]): string {
  return row
    .map(({ text, dim, inverse }, index) =>
      dim || (inverse && row[index + 1]?.dim) ? ' '.repeat(text.length) : text,
    )
    .join('');
}
