import { z } from 'zod';
import { pinned, Urgency } from '#protocol';

export const SendAction = z.object({
  kind: z.literal('send'),
  localId: pinned.localId,
  worker: z
    .string()
    .optional()
    .describe('Absent when an earlier step starts the worker, and in a schedule.'),
  text: z.string().describe('Exactly what is typed.'),
  urgency: Urgency.optional(),
  directory: z
    .string()
    .optional()
    .describe("Where each `@path` was shown to be, if not in the session's `cwd`."),
});
