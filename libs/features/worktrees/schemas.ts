import { z } from 'zod';
import { Phrase } from '#protocol';

export const LocalWorktree = z.object({
  name: z.string(),
  path: z.string(),
  branch: z.string().optional(),
  kept: Phrase.optional().describe('Why it cannot be removed.'),
});
export type LocalWorktree = z.infer<typeof LocalWorktree>;

export const Worktrees = z.object({
  worktrees: z.array(LocalWorktree.extend({ host: z.string() })),
  failures: z.array(Phrase).describe('One for each host that could not be asked.'),
});
export type Worktrees = z.infer<typeof Worktrees>;

export const RemoveWorktreeAction = z.object({
  kind: z.literal('remove-worktree'),
  path: z.string(),
  shown: z
    .array(Phrase)
    .optional()
    .describe('What the host said that it would delete and keep. It does just that, or nothing.'),
});
