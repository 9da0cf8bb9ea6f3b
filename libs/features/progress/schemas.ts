import { z } from 'zod';
import { Session } from '#protocol';

/** Each addition is absent where it is not known, or the host did not answer in time. */
export const Progress = Session.extend({
  mode: z.string().optional().describe("The permission mode that the agent's screen shows."),
  context: z
    .object({ tokens: z.number(), window: z.number().optional() })
    .optional()
    .describe("The tokens in the model's context, and how many it can hold."),
  excerpt: z
    .object({ text: z.string(), length: z.number() })
    .optional()
    .describe('The start of the latest reply with its lines, and the length of the whole.'),
});
export type Progress = z.infer<typeof Progress>;
