import { Choice, coreSchemas, field, gives, intent, optional } from '#protocol';

export const ANSWER_RULE =
  'give either answer, or choices with a list of labels or a text for each question';

const choices = field.data(
  'In place of `answer`, for each question: a list of labels, or your own words.',
  ANSWER_RULE,
  {
    type: 'array',
    items: { oneOf: [{ type: 'array', items: { type: 'string' } }, { type: 'string' }] },
  },
  (value): value is Choice[] => Array.isArray(value) && value.every(isChoice),
);

export const listRequests = intent({
  about: "Workers' open permission prompts and questions, oldest first.",
  route: 'GET /api/requests',
  role: 'viewer',
  effect: 'read',
  input: { code: optional(field.name('Only this one.')) },
  result: gives.list(coreSchemas, 'WorkerRequest'),
});

/** An answer is its own confirmation, so each of these gives a proposal that is already confirmed. */
export const approveRequest = intent({
  about: 'Allows it, this once.',
  route: 'POST /api/requests/:code/approve',
  role: 'operator',
  effect: 'immediate',
  input: { code: field.name() },
  result: gives.json(coreSchemas, 'Proposal'),
});

export const denyRequest = intent({
  about: 'Refuses it.',
  route: 'POST /api/requests/:code/deny',
  role: 'operator',
  effect: 'immediate',
  input: { code: field.name(), reason: optional(field.longText('Told to the worker.')) },
  result: gives.json(coreSchemas, 'Proposal'),
});

export const answerRequest = intent({
  about: 'Answers a question.',
  route: 'POST /api/requests/:code/answer',
  role: 'operator',
  effect: 'immediate',
  input: {
    code: field.name(),
    answer: optional(
      field.longText('As in chat: `2`, `1,3`, a label or your own words; `;` between questions.'),
    ),
    choices: optional(choices),
  },
  result: gives.json(coreSchemas, 'Proposal'),
});

function isChoice(value: unknown): boolean {
  const isText = (each: unknown): boolean => typeof each === 'string';
  return isText(value) || (Array.isArray(value) && value.length > 0 && value.every(isText));
}
