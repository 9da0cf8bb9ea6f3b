import { z } from 'zod';
import { Phrase, pinned, RequestSubject, Response } from '#protocol';

export const AnswerAction = z.object({
  kind: z.literal('answer'),
  ...pinned,
  request: z.string(),
  response: Response,
  about: z
    .object({ code: z.string(), text: z.string(), effect: Phrase.optional() })
    .describe("The request's code, the start of its text, and what approving it allows."),
  byRule: z
    .object({ rule: z.string(), subject: RequestSubject, turn: z.string().optional() })
    .optional()
    .describe('Nobody saw the request, so the host answers only if this is still its subject.'),
});
