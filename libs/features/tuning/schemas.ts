import { z } from 'zod';
import { Option, pinned } from '#protocol';

export const Setting = z.enum(['model', 'mode']);
export type Setting = z.infer<typeof Setting>;

export const Choices = z.object({
  options: z
    .array(
      Option.extend({
        rank: z.number().optional().describe('A mode of a higher rank does more without asking.'),
        bypasses: z
          .boolean()
          .optional()
          .describe("The mode turns the agent's permission checks off."),
      }),
    )
    .max(2000)
    .describe('There are none if it cannot be switched for this session alone.'),
  current: z.string().max(200).optional().describe('Absent when it cannot be known just now.'),
  takesAnyName: z.boolean().optional(),
});
export type Choices = z.infer<typeof Choices>;

export const SwitchAction = z.object({
  kind: z.literal('switch'),
  ...pinned,
  setting: Setting,
  name: Option.shape.name,
  raises: z
    .boolean()
    .describe('The proposal said that the worker may then do more without asking.'),
});
