import { z } from 'zod';
import { Phrase, pinned, Response } from '#protocol';

export const AnswerAction = z.object({
  kind: z.literal('answer'),
  ...pinned,
  request: z.string(),
  response: Response,
  about: z
    .object({ code: z.string(), text: z.string(), effect: Phrase.optional() })
    .describe("The request's code, the start of its text, and what approving it allows."),
});
