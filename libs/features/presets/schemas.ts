import { z } from 'zod';

export const Preset = z.object({
  name: z.string(),
  author: z.string(),
  workspace: z.string(),
  prompt: z.string().optional(),
  agent: z.string().optional(),
  model: z.string().optional(),
  check: z.string().optional(),
});
export type Preset = z.infer<typeof Preset>;
