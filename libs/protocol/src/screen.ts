import { z } from 'zod';

export const PaneScreen = z.object({
  text: z.string(),
  ansi: z.string().describe('The same with its colours.'),
  columns: z.int().min(1).max(1000),
  rows: z.int().min(1).max(1000),
});
export type PaneScreen = z.infer<typeof PaneScreen>;

/** The whole pane at one moment. It holds only text and colours, so it is safe to draw anywhere. */
export const Frame = PaneScreen.omit({ text: true }).extend({
  cursor: z
    .tuple([z.int(), z.int()])
    .optional()
    .describe('Column and row; absent while it is hidden.'),
});
export type Frame = z.infer<typeof Frame>;
