import { z } from 'zod';
import { pinned, Response } from '#protocol';

export const AnswerAction = z.object({
  kind: z.literal('answer'),
  ...pinned,
  request: z.string(),
  response: Response,
});
