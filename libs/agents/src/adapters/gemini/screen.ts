import type { Status } from '#protocol';
import { screenText, type Screen } from '#tmux';
import type { PromptBox } from '../../contract/index.js';
import type { Dialog } from '../../shared/sessions/dialogs.js';
import { asksForKey } from '../../shared/typing/menus.js';

const RULE = /^─{20}/;
/** `*` is YOLO mode. Shell mode's `!` is not a prompt for messages. */
const FIRST_ROW = /^ [>*]( |$)/;
const LATER_ROW = /^( {3}|$)/;
const PLACEHOLDER = /^\s*(Type your message or @path\/to\/file|Press 'i' for INSERT mode.*)?$/;
const OPTION = /^[● ]*(\d)\. (.*)$/;
const MODE_ROWS = {
  yolo: ' YOLO ',
  auto_edit: ' auto-accept edits ',
  plan: ' plan ',
  default: ' Shift+Tab to accept edits',
};

const linesOf = (screen: Screen): string[] => screenText(screen).split('\n');

/** The prompt is beneath the last rule. Earlier prompts look the same, but are above it. */
export function promptBox(screen: Screen): PromptBox | undefined {
  const lines = linesOf(screen);
  const rule = lines.findLastIndex((line) => RULE.test(line));
  const first = lines.findIndex((line, at) => at > rule && FIRST_ROW.test(line));
  if (rule < 0 || first < 0 || first > rule + 4 || dialogOn(screen)) return undefined;
  const end = lines.findIndex((line, at) => at > first && !LATER_ROW.test(line));
  const typed = lines.slice(first, end < 0 ? undefined : end).map((line) => line.slice(3));
  return { rows: PLACEHOLDER.test(typed.join('')) ? [] : typed, scrolled: typed.length > 8 };
}

/** The row beneath the last rule names the mode, and then hints at the next one. */
export function modeOn(screen: Screen): string | undefined {
  if (!promptBox(screen)) return undefined;
  const lines = linesOf(screen);
  const row = lines[lines.findLastIndex((line) => RULE.test(line)) + 1] ?? '';
  return Object.entries(MODE_ROWS).find(([, start]) => row.startsWith(start))?.[0];
}

export function statusOn(screen: Screen): Status | undefined {
  if (dialogOn(screen)) return 'waiting';
  const lines = linesOf(screen);
  if (!promptBox(screen)) {
    const top = lines.findLastIndex((line) => line.startsWith('╭'));
    const isAsking = lines.at(-1)?.startsWith('╰') && asksForKey(lines.slice(top + 1));
    return isAsking ? 'waiting' : undefined;
  }
  const notice = lines[lines.findLastIndex((line) => RULE.test(line)) - 1] ?? '';
  // This takes the place of the usual notice, and stays for a while whether or not the turn goes on.
  if (notice.includes('Executing Hook')) return undefined;
  return notice.includes('esc to cancel') ? 'busy' : 'idle';
}

/** A dialog is a box that ends the screen, with numbered options as its last rows. */
export function dialogOn(screen: Screen): Dialog | undefined {
  const lines = linesOf(screen);
  if (!lines.at(-1)?.startsWith('╰')) return undefined;
  const top = lines.findLastIndex((line) => line.startsWith('╭'));
  const rows = lines
    .slice(top + 1, -1)
    .map((line) => line.replace(/^│ ?| *│$/g, ''))
    .filter((row) => row.trim());
  const firstOption = rows.findLastIndex((row) => OPTION.exec(row)?.[1] === '1');
  if (firstOption < 0 || !rows.at(-1)!.includes('(esc)')) return undefined;
  const detail = rows
    .slice(0, firstOption)
    .filter((row) => !/^[╭╰]─/.test(row))
    .map((row) => row.replace(/^│ ?| *│$/g, ''))
    .join('\n');
  return {
    detail,
    isWhole: top >= 0 && !/\.\.\. .*\d+ (lines? )?hidden/.test(detail),
    approveKey: OPTION.exec(rows[firstOption]!)![2] === 'Allow once' ? '1' : undefined,
    denyKey: '\x1b',
  };
}
