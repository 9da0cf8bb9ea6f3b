import { Refusal } from '#phrases';
import type { Choice, LocalRequest, Question, Response } from '#protocol';
import { visibleLetters } from '#text';
import { bracketed } from '#tmux';
import { ENTER } from '../../shared/typing/keys.js';
import type { Dialog, Option } from './dialog.js';
import type { ClaudeKeys } from './keys.js';
import { piecesOf } from './typing.js';

const RIGHT = '\x1b[C';

/** The narrowest "yes" holds this once, and does not change what is asked in future. */
const NARROWEST = /^Yes(, manually approve edits)?$/;

export function nextKey(
  dialog: Dialog,
  request: LocalRequest,
  response: Response,
  keys: ClaudeKeys,
): string {
  if (dialog.draft) {
    if (!dialog.draft.canStash || !keys.stash) throw new Refusal('draft-in-the-way');
    return keys.stash;
  }
  if (response.kind === 'deny') return bound(keys.cancel);
  const key = keyToChoose(dialog, request, response);
  if (dialog.typedNumber === undefined) return key === ENTER ? bound(keys.accept) : key;

  // For a screen reader, a number is typed and then entered, which can pick only one listed option.
  const isListed = (choice: Choice, at: number): boolean =>
    Array.isArray(choice) && !request.questions?.[at]?.multiple;
  if (response.kind === 'answer' && !response.choices.every(isListed))
    throw new Refusal('no-such-option');
  if (dialog.typedNumber === '') return key;
  if (dialog.typedNumber !== key) throw new Refusal('draft-in-the-way');
  return ENTER;
}

function bound(key: string | undefined): string {
  if (!key) throw new Refusal('key-unbound');
  return key;
}

/** Options are picked by label, because their numbers differ between tools and versions. */
function keyToChoose(
  dialog: Dialog,
  request: LocalRequest,
  response: Exclude<Response, { kind: 'deny' }>,
): string {
  if (response.kind === 'approve')
    return digitOf(dialog.options.find(({ label }) => NARROWEST.test(label)));

  const submit = dialog.options.find(({ label }) => label === 'Submit answers');
  if (submit) {
    // Somebody at the desk may have answered some of the questions differently.
    const isAsChosen = response.choices
      .flat()
      .every((choice) => mentions(dialog.body, choice.slice(0, 20)));
    return digitOf(isAsChosen ? submit : undefined);
  }
  const question = questionIn(dialog, request.questions ?? []);
  if (!question) throw new Refusal('no-such-option');
  return keyForQuestion(dialog, question, response.choices[request.questions!.indexOf(question)]!);
}

/** Returns the question nearest to the options, since a row of tabs above it can name the others. */
export function questionIn(dialog: Dialog, questions: Question[]): Question | undefined {
  const endOf = ({ text }: Question): number => {
    const part = letters(text.slice(-60));
    return letters(dialog.body).lastIndexOf(part) + part.length;
  };
  return questions
    .filter(({ text }) => mentions(dialog.body, text.slice(-60)))
    .sort((a, b) => endOf(b) - endOf(a) || b.text.length - a.text.length)[0];
}

export function mentions(text: string, part: string): boolean {
  return letters(part) !== '' && letters(text).includes(letters(part));
}

function letters(text: string): string {
  return visibleLetters(text.replaceAll('│', ''));
}

function keyForQuestion(dialog: Dialog, { options, multiple }: Question, choice: Choice): string {
  const shown = options.map(({ label }, index) => {
    const option = dialog.options[index];
    if (!option || !mentions(label, option.label.slice(0, 20))) throw new Refusal('no-such-option');
    return { ...option, isWanted: Array.isArray(choice) && choice.includes(label) };
  });
  if (multiple) {
    const wrong = shown.find(({ isChecked, isWanted }) => isChecked !== isWanted);
    return wrong ? digitOf(wrong) : dialog.isOnSubmit ? ENTER : RIGHT;
  }
  if (Array.isArray(choice)) return digitOf(shown.find(({ isWanted }) => isWanted));

  const own = dialog.options[options.length];
  if (!own?.hasCursor) return digitOf(own);
  if (own.label.startsWith('Type something')) {
    return bracketed(piecesOf(choice));
  }
  if (!mentions(choice, own.label)) throw new Refusal('draft-in-the-way');
  return ENTER;
}

function digitOf(option: Option | undefined): string {
  if (!option) throw new Refusal('no-such-option');
  return String(option.number);
}
