import { z } from 'zod';

/** One item of the list of todos or tasks that an agent keeps for itself. */
export const Todo = z.object({
  text: z.string().max(1000),
  status: z.enum(['pending', 'active', 'done']),
});
export type Todo = z.infer<typeof Todo>;
