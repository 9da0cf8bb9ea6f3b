import { z } from 'zod';
import { BRANCH_NAME, pinned } from '#protocol';

export const RunAction = z.object({
  kind: z.literal('run'),
  localId: pinned.localId,
  agent: z.string(),
  cwd: z.string().startsWith('/'),
  name: z.string().optional(),
  model: z.string().optional(),
  worktree: z
    .string()
    .regex(BRANCH_NAME)
    .optional()
    .describe('A new branch, to work on in a worktree of its own.'),
});
