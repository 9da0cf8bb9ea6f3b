import type { Status } from '#protocol';
import { oneLine, visibleLetters } from '#text';
import { screenText, type Screen } from '#tmux';
import type { PromptBox } from '../../contract/index.js';
import type { Dialog } from '../../shared/sessions/dialogs.js';
import { ESCAPE } from '../../shared/typing/keys.js';
import { asksForKey, hasKeyHint } from '../../shared/typing/menus.js';

const RULE = /^─{20}/;
/** `*` is YOLO mode. Shell mode's `!` is not a prompt for messages. */
const FIRST_ROW = /^ [>*]( |$)/;
const LATER_ROW = /^( {3}|$)/;
const PADDING = /^▄*$/;
/** For a screen reader nothing is ruled or indented, and the sign of a mode is its name. */
const PLAIN_FIRST_ROW = /^(>|Accepting edits|Plan mode|YOLO mode)( |$)/;
const PLACEHOLDERS = [
  '',
  'Type your message or @path/to/file',
  "Press 'i' for INSERT mode.",
  "Press 'Esc' for NORMAL mode.",
].map(visibleLetters);
const OPTION = /^(?:\(checked\))?[● ]*(\d)\. (.*)$/;
/** The alternate screen has one in its last column. */
const SCROLLBAR = /(?<=[ │╮╯])[█▄▀]$/;
/** Gemini draws this before its notice only while it works. */
const SPINNER = /^ ?[\u2800-\u28ff] /;
/** In a narrow pane, the mode and the summary of the context take up to this many rows. */
const DETAIL_ROWS = 8;
const COMPRESSED =
  /(Chat history compress|Compression was not|Could not compress|Nothing to compress)[^.]*\./;
const MODE_ROWS = {
  yolo: /^ ?YOLO (?!mode)/,
  auto_edit: /^ ?auto-accept edits /,
  plan: /^ ?plan /,
  default: /^ ?Shift\+Tab to accept edits/,
};

/** From the top, Gemini draws a notice of what it is doing, its mode and the prompt. */
interface Composer {
  readonly notice: string;
  readonly mode?: string;
  readonly typed: string[];
}

function linesOf(screen: Screen): string[] {
  return screenText(screen)
    .split('\n')
    .map((line) => line.replace(SCROLLBAR, '').trimEnd());
}

function modeIn(row = ''): string | undefined {
  return Object.entries(MODE_ROWS).find(([, start]) => start.test(row))?.[0];
}

/**
 * Returns the rows just above this one as one text, since a notice may wrap. One that is wider than
 * the pane wraps out of sight, which leaves blank rows beneath it.
 */
function noticeAbove(lines: string[], at: number): string {
  const end = lines.slice(0, at).findLastIndex(Boolean) + 1;
  const last = lines.slice(Math.max(0, end - 3), end);
  const rows = last.slice(last.lastIndexOf('') + 1);
  const start = rows.findLastIndex((row) => SPINNER.test(row));
  if (start >= 0) return rows.slice(start).join(' ');
  return end === at ? rows.join(' ') : '';
}

/** The prompt is beneath the last rule. Earlier prompts look the same, but are above it. */
function ruledComposer(lines: string[]): Composer | undefined {
  const [last, upper, third] = lines.flatMap((line, at) => (RULE.test(line) ? [at] : [])).reverse();
  if (last === undefined) return undefined;
  // Without background colours the prompt has two rules of its own.
  const isFramed =
    upper !== undefined &&
    FIRST_ROW.test(lines[upper + 1]!) &&
    lines.slice(upper + 2, last).every((line) => LATER_ROW.test(line));
  const rule = !isFramed
    ? last
    : third !== undefined && upper - third < DETAIL_ROWS
      ? third
      : upper;
  const first = lines.findIndex((line, at) => at > rule && FIRST_ROW.test(line));
  if (first < 0 || first > rule + DETAIL_ROWS) return undefined;
  const end = lines.findIndex((line, at) => at > first && !LATER_ROW.test(line));
  return {
    notice: noticeAbove(lines, rule),
    mode: modeIn(lines[rule + 1]),
    typed: lines.slice(first, end < 0 ? undefined : end).map((line) => line.slice(3)),
  };
}

function plainComposer(lines: string[]): Composer | undefined {
  if (lines.some((line) => RULE.test(line))) return undefined;
  const follows = (at: number): number =>
    lines.findIndex((line, row) => row > at && row <= at + 3 && PLAIN_FIRST_ROW.test(line));
  const modeAt = lines.findLastIndex((line, at) => modeIn(line) && follows(at) >= 0);
  if (modeAt < 0) return undefined;
  const [first, ...later] = lines.slice(follows(modeAt));
  return {
    notice: noticeAbove(lines, modeAt),
    mode: modeIn(lines[modeAt]),
    typed: [first!.replace(PLAIN_FIRST_ROW, ''), ...later],
  };
}

/** With its details hidden, Gemini draws no rule and no footer, so the prompt ends the screen. */
function bareComposer(lines: string[]): Composer | undefined {
  const rows = lines.at(-1)?.startsWith('▀') ? lines.slice(0, -1) : lines;
  const first = rows.findLastIndex((line) => !LATER_ROW.test(line));
  if (first < 1 || !FIRST_ROW.test(rows[first]!) || !PADDING.test(rows[first - 1]!))
    return undefined;
  return {
    notice: noticeAbove(rows, first - 1),
    typed: rows.slice(first).map((line) => line.slice(3)),
  };
}

function composerIn(lines: string[]): Composer | undefined {
  return ruledComposer(lines) ?? plainComposer(lines) ?? bareComposer(lines);
}

function composerOn(screen: Screen): Composer | undefined {
  return dialogOn(screen) ? undefined : composerIn(linesOf(screen));
}

export function promptBox(screen: Screen): PromptBox | undefined {
  const typed = composerOn(screen)?.typed;
  if (!typed) return undefined;
  const isEmpty = PLACEHOLDERS.includes(visibleLetters(typed.join('')));
  return { rows: isEmpty ? [] : typed, scrolled: typed.length > 8 };
}

export function hidesDetails(screen: Screen): boolean {
  const lines = linesOf(screen);
  return !(ruledComposer(lines) ?? plainComposer(lines)) && !!composerOn(screen);
}

export function modeOn(screen: Screen): string | undefined {
  return composerOn(screen)?.mode;
}

/** Gemini shows this beside a spinner in the history, and no notice meanwhile. */
export function isCompressing(screen: Screen): boolean {
  return /^[\u2800-\u28ff] Compressing chat history$/m.test(linesOf(screen).join('\n'));
}

/** Returns what Gemini has said beneath the last `/compress`, once that is over. */
export function compressionOn(screen: Screen): string | undefined {
  const lines = linesOf(screen);
  const asked = lines.findLastIndex((line) => line.endsWith('> /compress'));
  return asked < 0 ? undefined : COMPRESSED.exec(oneLine(lines.slice(asked + 1).join(' ')))?.[0];
}

export function statusOn(screen: Screen): Status | undefined {
  const composer = composerOn(screen);
  if (!composer) return dialogOn(screen) || isAsking(linesOf(screen)) ? 'waiting' : undefined;
  if (composer.notice.includes('Resuming session') || isCompressing(screen)) return 'busy';
  // This takes the place of the usual notice, and stays for a while whether or not the turn goes on.
  if (composer.notice.includes('Executing Hook')) return undefined;
  // A long notice pushes the hint of the key out of the pane.
  if (SPINNER.test(composer.notice)) return 'busy';
  // The last rows of a reply may be counted with the notice, and may speak of that key too.
  return /\(esc\s+to\s+cancel,/.test(composer.notice) ? 'busy' : 'idle';
}

function isAsking(lines: string[]): boolean {
  if (!lines.at(-1)?.startsWith('╰')) return hasKeyHint(lines.slice(-1));
  return asksForKey(lines.slice(lines.findLastIndex((line) => line.startsWith('╭')) + 1));
}

/** A dialog ends the screen, with numbered options as its last rows. Only a screen reader's has no box. */
export function dialogOn(screen: Screen): Dialog | undefined {
  const lines = linesOf(screen);
  const isBoxed = !!lines.at(-1)?.startsWith('╰');
  if (!isBoxed && (!OPTION.test(lines.at(-1)!) || composerIn(lines))) return undefined;
  // A command can itself hold a line that looks like the title.
  const top = isBoxed
    ? lines.findLastIndex((line) => line.startsWith('╭'))
    : lines.findIndex((line) => line.startsWith('? '));
  const rows = (isBoxed ? lines.slice(top + 1, -1) : lines.slice(Math.max(0, top)))
    .map((line) => line.replace(/^│ ?| *│$/g, ''))
    .filter((row) => row.trim());
  const firstOption = rows.findLastIndex((row) => OPTION.exec(row)?.[1] === '1');
  if (firstOption < 0 || !rows.at(-1)!.includes('(esc)')) return undefined;
  const detail = rows
    .slice(0, firstOption)
    .filter((row) => !/^[╭╰]─/.test(row))
    .map((row) => row.replace(/^│ ?| *│$/g, ''))
    .join('\n');
  const hasTop = isBoxed ? top >= 0 : top > 0;
  return {
    detail,
    isWhole: hasTop && !/\.\.\. .*\d+ (lines? )?hidden/.test(isBoxed ? detail : lines.join('\n')),
    approveKey: OPTION.exec(rows[firstOption]!)![2] === 'Allow once' ? '1' : undefined,
    denyKey: ESCAPE,
  };
}
