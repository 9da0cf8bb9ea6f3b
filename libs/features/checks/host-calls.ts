import { z } from 'zod';
import { hostCall } from '#protocol';

/** The host refuses unless that directory has a check of this name. */
export const findCheckCall = hostCall(
  'check.find',
  z.object({ cwd: z.string(), name: z.string() }),
  z.null(),
);
