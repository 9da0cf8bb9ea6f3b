import { z } from 'zod';
import { pinned } from '#protocol';
import { bytesOfKey, choosesOnlyLast, MOST_KEYS } from './keys.js';

export const PressAction = z.object({
  kind: z.literal('press'),
  ...pinned,
  keys: z.array(z.string().refine(bytesOfKey)).min(1).max(MOST_KEYS).refine(choosesOnlyLast),
  screen: z.string().describe('As it was shown, with secrets masked.'),
  hash: z.string().describe('The SHA-256 of its text before that.'),
});
