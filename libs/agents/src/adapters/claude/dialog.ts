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
  /** For a screen reader, an option's number is typed into a field. This is what that holds. */
  readonly typedNumber?: string;
  /** This is set when a draft has the keyboard, so that a digit would be typed into it. */
  readonly draft?: { readonly canStash: boolean };
}

const OPTION = /^\s{0,4}(?:(❯)|[↑↓])?\s*(\d)\.\s+(?:\[(.)\]\s+)?(.*)$/;
const KEY_HINTS = /esc(ape)? to cancel|\(esc\)|ctrl.g to edit|ctrl\+s to stash/i;
const SCROLLED = /^\s*[↑↓] \d+ more lines?/;
const PLAIN_TITLE = /^Permission Required: /;
const NUMBER_FIELD = /Select\s+with\s+numbers[^:]*:(.*)/;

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
  const typedNumber = NUMBER_FIELD.exec(menu.join('\n'))?.[1]!.trim();
  const hasCursor = options.some((option) => option.hasCursor);
  const hasHints = typedNumber !== undefined || menu.some((line) => KEY_HINTS.test(line));
  // A low pane has room for only one option.
  const isMenu = options.length > 1 ? hasCursor || hasHints : hasCursor && hasHints;
  if (!isMenu || menu.some((line) => /^❯(?!\s+(\d\.|Submit))/.test(line))) return undefined;

  const edge = typedNumber === undefined ? RULE : PLAIN_TITLE;
  const top = lines.slice(0, first).findLastIndex((line) => edge.test(line));
  return {
    body: lines
      .slice(top + 1, first)
      .filter((line) => !/^\s*╌*$/.test(line))
      .join('\n'),
    isWhole: top >= 0 && !lines.slice(top).some((line) => SCROLLED.test(line)),
    options,
    typedNumber,
    isOnSubmit: menu.some((line) => /^\s*❯\s+Submit$/.test(line)),
    draft:
      draftAt < 0
        ? undefined
        : { canStash: !all.slice(draftAt + 1).some((line) => STASH_TAKEN.test(line)) },
  };
}
