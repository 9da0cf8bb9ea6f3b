import { z } from 'zod';
import { Option } from '#protocol';
import { SendAction } from '../send/schemas.js';

export const Commands = z.array(Option).max(2000);

export const CommandAction = SendAction.omit({ text: true }).extend({
  kind: z.literal('command'),
  name: Option.shape.name,
  args: z.string(),
});
