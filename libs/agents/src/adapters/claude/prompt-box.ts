import { Refusal } from '#phrases';
import { plainText, screenText, type Screen, type Span } from '#tmux';
import type { PromptBox } from '../../contract/index.js';
import { hasKeyHint } from '../../shared/typing/menus.js';

export const RULE = /^─{3}/;
/** The session's name is written into the upper rule, and in a narrow pane leaves little of it. */
const UPPER_RULE = /^(─| \S.* ─+\s*$)/;
const FIRST_ROW = /^❯(\s|$)/;
const LATER_ROW = /^( {2}|\s*$)/;
/** Some versions hide the middle of a very long text behind this, which may wrap at any letter. */
const FOLD = /\[[\s.]+[Truncated text\s]+#[\d\s+]+[lines\s.]+\]/;
/** After a command's name and its space, the cursor is followed by a hint that is not dim. */
const ARGUMENT_HINT = /^(\/\S+) {2}.*/s;
export const STASH_TAKEN = /draft stashed|Stashed \(auto-restores/;
const COLOUR = /\x1b\[(2|3[0-8]|9[0-7])[;m]/;
/** A permission dialog that opens over a draft leaves the box on screen beneath it. */
export const DIALOG_ABOVE = /^\s*Send or clear your message to answer/;

/** A space that does not break follows the sign, so a `$ ` in a message is not taken for it. */
const PLAIN_FIRST_ROW = /^\$\u00a0/;
const PLAIN_FOOTER_ROWS = 8;
const MODE_NAMED = /\b(mode|edits|permissions|ask) on\b/;

export function promptBox(screen: Screen, mayBeUnderDialog = false): PromptBox | undefined {
  return ruledBox(screen, mayBeUnderDialog) ?? plainBox(screen, mayBeUnderDialog);
}

/** For a screen reader it lists no completions and draws no footer, which the controls must read. */
export function assertDrawn(screen: Screen): void {
  if (!ruledBox(screen) && plainBox(screen, false)) throw new Refusal('not-for-screen-reader');
}

/** The box is the text between the last two rules. A long text pushes the upper one off the screen. */
export function ruledBox({ rows, ansi }: Screen, mayBeUnderDialog = false): PromptBox | undefined {
  const lines = rows.map(plainText);
  const bottom = lines.findLastIndex((line) => RULE.test(line));
  if (bottom < 1) return undefined;
  const top = lines.slice(0, bottom).findLastIndex((line) => UPPER_RULE.test(line));
  const [first = '', ...later] = lines.slice(top + 1, bottom);
  const above = lines.slice(Math.max(0, top - 3), Math.max(0, top));
  const hasStart = FIRST_ROW.test(first);
  // With no rule above, a row or two is an earlier prompt that scrolled up, not a long text.
  if (top < 0 && later.length < 2) return undefined;

  if (!(hasStart ? later : [first, ...later]).every((line) => LATER_ROW.test(line)))
    return undefined;
  if (!mayBeUnderDialog && above.some((line) => DIALOG_ABOVE.test(line))) return undefined;
  const typed = rows.slice(top + 1, bottom).map((row) => typedIn(row).slice(2).trimEnd());
  // The shell's own prompt, further up, may have colours although the agent has none.
  const hasColours = COLOUR.test(
    ansi
      .split('\n')
      .slice(Math.max(0, top), bottom + 1)
      .join(''),
  );
  const isEmpty =
    typed.every((row) => row === '') ||
    (!hasColours && isPlaceholder(rows[top + 1]!, lines.slice(bottom)));
  if (isEmpty && !hasStart) return undefined;

  // There is one place in the stash, and a second draft would overwrite the first.
  const isStashFree = ![...above, ...lines.slice(bottom)].some((line) => STASH_TAKEN.test(line));
  const unfolded = typed.join('\n').replace(ARGUMENT_HINT, '$1').split(FOLD);
  return {
    rows: isEmpty ? [] : unfolded.at(-1)!.split('\n'),
    scrolled: !hasStart || later.length >= 2,
    canStash: (top >= 0 && hasStart && isStashFree) || undefined,
  };
}

/** For a screen reader there are no rules: the prompt is a `$`, and all that follows it. */
function plainBox(screen: Screen, mayBeUnderDialog: boolean): PromptBox | undefined {
  const lines = screenText(screen).split('\n');
  const start = lines.findIndex((line) => PLAIN_FIRST_ROW.test(line));
  if (start < 0 && lines.at(-1) !== '$') {
    // A long text pushes the sign off the screen, and is then all that shows.
    const isFull = lines.length >= Math.max(PLAIN_FOOTER_ROWS, screen.rows.length - 1);
    const isText = !lines.some((line) => RULE.test(line)) && !hasKeyHint(lines.slice(-2));
    return isFull && isText ? { rows: lines, scrolled: true } : undefined;
  }
  const above = lines.slice(0, start).slice(-PLAIN_FOOTER_ROWS);
  if (!mayBeUnderDialog && above.some((line) => DIALOG_ABOVE.test(line))) return undefined;
  // A shell has the same sign, but no mode above it.
  if (start < 0 && !above.some((line) => MODE_NAMED.test(line))) return undefined;
  return {
    rows: start < 0 ? [] : [lines[start]!.slice(2), ...lines.slice(start + 1)],
    scrolled: false,
    canStash: (above.length > 1 && !above.some((line) => STASH_TAKEN.test(line))) || undefined,
  };
}

/** With NO_COLOR nothing is dim. The cursor is then on a placeholder's first letter, and the hint shows only while nothing is typed. */
function isPlaceholder(row: readonly Span[], footer: string[]): boolean {
  const cursor = row.findIndex(({ inverse }) => inverse);
  if (cursor < 0 || plainText(row.slice(0, cursor)).length !== 2) return false;
  return (
    /^❯\sTry "/.test(plainText(row)) || footer.some((line) => line.includes('? for shortcuts'))
  );
}

/** A placeholder is dim, except for its first letter, which is under the cursor. */
function typedIn(row: readonly Span[]): string {
  return row
    .map(({ text, dim, inverse }, index) =>
      dim || (inverse && row[index + 1]?.dim) ? ' '.repeat(text.length) : text,
    )
    .join('');
}
