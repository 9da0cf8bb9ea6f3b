import { z } from 'zod';

/** When something is to be done: by a cron expression, or without one, once. */
export const Timing = z.object({
  cron: z
    .string()
    .optional()
    .describe('Five fields, a name such as `@daily`, or an interval such as `@every 45m`.'),
  timeZone: z.string(),
  next: z.array(z.number()).describe('The next times: up to three, and in a list only one.'),
});
export type Timing = z.infer<typeof Timing>;
