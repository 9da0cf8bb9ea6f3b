import { z } from 'zod';

export const ChangedFile = z.object({
  path: z.string().describe('From the root of the working tree.'),
  from: z.string().optional().describe('The former path of a renamed file.'),
  status: z.enum(['added', 'modified', 'deleted', 'renamed', 'untracked']),
  added: z.number(),
  removed: z.number(),
  bytes: z.number().optional(),
  summarised: z.enum(['binary', 'large', 'repository']).optional().describe('Why it has no diff.'),
  diff: z
    .string()
    .optional()
    .describe('Its hunks. If an answer has no room for them, ask by file.'),
});
export type ChangedFile = z.infer<typeof ChangedFile>;

/** How a working tree differs from its last commit. */
export const Changes = z.object({
  root: z.string(),
  branch: z.string().optional().describe('Absent when HEAD is detached.'),
  commit: z.string().optional().describe('Absent before the first commit.'),
  files: z.array(ChangedFile),
  unlisted: z.number().describe('How many more files have changed.'),
});
export type Changes = z.infer<typeof Changes>;

export const ChangesQuery = z.object({ diff: z.boolean().optional(), file: z.string().optional() });
export type ChangesQuery = z.infer<typeof ChangesQuery>;
