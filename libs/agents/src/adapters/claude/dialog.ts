import { plainText, type Screen } from '#tmux';
import { DIALOG_ABOVE, RULE, STASH_TAKEN } from './prompt-box.js';

export interface Option {
  readonly number: number;
  readonly label: string;
  readonly hasCursor: boolean;
  /** Absent unless it is a check box. */
  readonly isChecked?: boolean;
}

/** A dialog is a numbered menu, with the text that it is about. */
export interface Dialog {
  readonly body: string;
  /** False when the top of the body has scrolled off the screen. */
  readonly isWhole: boolean;
  readonly options: Option[];
  /** True when the cursor is on the unnumbered "Submit" beneath check boxes. */
  readonly isOnSubmit: boolean;
  /** This is set when a draft has the keyboard, so that a digit would be typed into it. */
  readonly draft?: { readonly canStash: boolean };
}

const OPTION = /^\s{0,4}(❯)?\s*(\d)\.\s+(?:\[(.)\]\s+)?(.*)$/;
const KEY_HINTS = /esc to cancel|\(esc\)|ctrl.g to edit|ctrl\+s to stash/i;

export function dialogOn({ rows }: Screen): Dialog | undefined {
  const all = rows.map((row) => plainText(row).trimEnd());
  const draftAt = all.findLastIndex((line) => DIALOG_ABOVE.test(line));
  const lines = draftAt < 0 ? all : all.slice(0, draftAt + 1);
  // The last "1." is the menu's: any earlier one is part of a command or of the conversation.
  const first = lines.findLastIndex((line) => OPTION.exec(line)?.[2] === '1');
  if (first < 0) return undefined;
  const menu = lines.slice(first);
  const options = menu.flatMap((line): Option[] => {
    const [, cursor, number, box, label = ''] = OPTION.exec(line) ?? [];
    if (!number) return [];
    return [
      {
        number: Number(number),
        label,
        hasCursor: !!cursor,
        isChecked: box === undefined ? undefined : box !== ' ',
      },
    ];
  });
  const isMenu =
    options.some(({ hasCursor }) => hasCursor) || menu.some((line) => KEY_HINTS.test(line));
  if (!isMenu || options.length < 2 || menu.some((line) => /^❯(?!\s+(\d\.|Submit))/.test(line)))
    return undefined;

  const top = lines.slice(0, first).findLastIndex((line) => RULE.test(line));
  return {
    body: lines
      .slice(top + 1, first)
      .filter((line) => !/^\s*╌*$/.test(line))
      .join('\n'),
    isWhole: top >= 0,
    options,
    isOnSubmit: menu.some((line) => /^\s*❯\s+Submit$/.test(line)),
    draft:
      draftAt < 0
        ? undefined
        : { canStash: !all.slice(draftAt + 1).some((line) => STASH_TAKEN.test(line)) },
  };
}
