import { z } from 'zod';

export const PaneScreen = z.object({
  text: z.string(),
  ansi: z.string().describe('The same with its colours.'),
  columns: z.int().min(1).max(1000),
  rows: z.int().min(1).max(1000),
});
export type PaneScreen = z.infer<typeof PaneScreen>;
