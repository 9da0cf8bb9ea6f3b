import type { Status } from '#protocol';
import { plainText, screenText, type Screen } from '#tmux';
import type { PromptBox } from '../../contract/index.js';
import type { Dialog } from '../../shared/sessions/dialogs.js';
import { asksForKey } from '../../shared/typing/menus.js';

const RULE = /^─{20}/;
const QUESTION = /^ {2}Would you like to .*\?$/;
const FIRST_OPTION = /^[› ] 1\. (.*)$/;
/** This many rows beneath the prompt show the model and hints. */
const FOOTER_ROWS = 3;

/** The prompt is between the last two rules. */
export function promptBox(screen: Screen): PromptBox | undefined {
  const lines = screenText(screen).split('\n');
  const bottom = lines.findLastIndex((line) => RULE.test(line));
  const top = lines.slice(0, bottom).findLastIndex((line) => RULE.test(line));
  if (bottom < 0 || lines.length - bottom - 1 > FOOTER_ROWS || !lines[top + 1]?.startsWith('›'))
    return undefined;
  const rows = screen.rows
    .slice(top + 1, bottom)
    .map((row) => plainText(row.filter(({ dim }) => !dim)).slice(2));
  return { rows: rows.join('').trim() ? rows : [], scrolled: rows.length > 5 };
}

/** The rollout tells busy from idle, but not that a dialog is open. */
export function statusOn(screen: Screen): Status | undefined {
  const footer = screenText(screen).split('\n').slice(-FOOTER_ROWS);
  return dialogOn(screen) || (!promptBox(screen) && asksForKey(footer)) ? 'waiting' : undefined;
}

export function dialogOn(screen: Screen): Dialog | undefined {
  const lines = screenText(screen).split('\n');
  if (!/^ {2}Press enter to confirm or esc to cancel/.test(lines.at(-1) ?? '')) return undefined;
  const options = lines.findLastIndex((line) => FIRST_OPTION.test(line));
  const question = lines.findLastIndex((line) => QUESTION.test(line));
  if (options < 0 || question < 0 || question > options) return undefined;
  const detail = lines
    .slice(question, options)
    .filter(Boolean)
    .map((line) => line.slice(2))
    .join('\n');
  return {
    detail,
    // A command can itself hold a line that looks like the question.
    isWhole:
      !/\[… \d+ lines\]|ctrl ?\+ ?a/.test(detail) &&
      lines.filter((line) => QUESTION.test(line)).length === 1 &&
      /^\$ /m.test(detail),
    approveKey: FIRST_OPTION.exec(lines[options]!)![1] === 'Yes, proceed (y)' ? 'y' : undefined,
    denyKey: '\x1b',
  };
}
