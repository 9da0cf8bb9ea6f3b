import { Refusal } from '#phrases';
import { fold, type Choice, type Question } from '#protocol';
import { oneLine, typeable } from '#text';

const QUOTED = /^["“「](.*)["”」]$/;
/** One question's answer. A `;` within quotes is a part of it. */
const PART = /\s*["“「][^"”」]*["”」][^\S\n]*(?=[;；\n]|$)|[^;；\n]+/g;

/** Answers that came as data, which are never read as numbers or split. */
export function checkedChoices(choices: Choice[], questions: Question[]): Choice[] {
  if (choices.length !== questions.length)
    throw new Refusal('choices-count', { count: questions.length });
  return questions.map(({ options, multiple }, index) => {
    const choice = choices[index]!;
    if (typeof choice === 'string') {
      const words = oneLine(typeable(choice));
      if (multiple || !words) throw new Refusal(multiple ? 'options-only' : 'answer-empty');
      return words;
    }
    const labels = [...new Set(choice)];
    const unknown = labels.find((chosen) => !options.some(({ label }) => label === chosen));
    if (unknown !== undefined) throw new Refusal('option-unknown', { label: unknown });
    if (!multiple && labels.length > 1) throw new Refusal('one-option-only');
    return labels;
  });
}

/** `2`, `1,3`, an option's label, or the person's own words; `;` comes between questions. */
export function parseChoices(text: string, questions: Question[]): Choice[] {
  const parts =
    questions.length > 1 ? (text.match(PART) ?? []).filter((part) => part.trim()) : [text];
  if (parts.length !== questions.length)
    throw new Refusal('answer-count', { count: questions.length });
  return questions.map((question, index) =>
    parseChoice(oneLine(typeable(parts[index]!)), question),
  );
}

/** What is in quotes is never an option's number. */
function parseChoice(given: string, { options, multiple }: Question): Choice {
  const quoted = QUOTED.exec(given)?.[1];
  const text = quoted === undefined || /["”」]/.test(quoted) ? given : quoted.trim();
  const plain = fold(text).replace(/[.!。]+$/, '');
  const labelled = (word: string): string | undefined =>
    options.find(({ label }) => fold(label) === word.trim())?.label;
  const numbered = (number: string): string | undefined => {
    const [byPlace, byLabel] = [options[Number(number) - 1]?.label, labelled(number)];
    if (byPlace && byLabel && byPlace !== byLabel)
      throw new Refusal('choice-unclear', { number, label: byPlace });
    return byPlace ?? byLabel;
  };
  const isNumbers = text === given && /^\d+([\s,、]+\d+)*$/.test(plain);
  const picked = isNumbers
    ? plain.split(/\D+/).map(numbered)
    : (labelled(plain) ? [plain] : plain.split(/[,、]/)).map(labelled);
  const labels = [...new Set(picked)].filter((label) => label !== undefined);

  if (!picked.includes(undefined) && (multiple || labels.length === 1)) return labels;
  if (text && !isNumbers && !multiple) return text;
  throw new Refusal(multiple ? 'choose-some' : 'choose-one', { count: options.length });
}
