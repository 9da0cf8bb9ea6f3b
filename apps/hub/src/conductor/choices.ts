import { fold, type Choice, type Question } from '#protocol';
import { oneLine, Refusal, typeable } from '#text';

/** `2`, `1,3`, an option's label, or the person's own words; `;` comes between questions. */
export function parseChoices(text: string, questions: Question[]): Choice[] {
  const parts = questions.length > 1 ? text.split(/[;；\n]/).filter((part) => part.trim()) : [text];
  if (parts.length !== questions.length)
    throw new Refusal('answer-count', { count: questions.length });
  return questions.map((question, index) =>
    parseChoice(oneLine(typeable(parts[index]!)), question),
  );
}

function parseChoice(text: string, { options, multiple }: Question): Choice {
  const plain = fold(text).replace(/[.!。]+$/, '');
  const labelled = (word: string): string | undefined =>
    options.find(({ label }) => fold(label) === word.trim())?.label;
  const isNumbers = /^\d+([\s,、]+\d+)*$/.test(plain);
  const picked = isNumbers
    ? plain.split(/\D+/).map((number) => options[Number(number) - 1]?.label)
    : (labelled(plain) ? [plain] : plain.split(/[,、]/)).map(labelled);
  const labels = [...new Set(picked)].filter((label) => label !== undefined);

  if (!picked.includes(undefined) && (multiple || labels.length === 1)) return labels;
  if (text && !isNumbers && !multiple) return text;
  throw new Refusal(multiple ? 'choose-some' : 'choose-one', { count: options.length });
}
