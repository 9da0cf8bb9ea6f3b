import { z } from 'zod';
import { hostCall, pinned } from '#protocol';

export const modeCall = hostCall(
  'mode',
  z.object({ localId: pinned.localId }),
  z.object({ mode: z.string().max(100).optional() }),
);
