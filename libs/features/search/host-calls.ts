import { z } from 'zod';
import { Coverage, hostCall } from '#protocol';
import { LocalHit } from './schemas.js';

export const searchCall = hostCall(
  'search',
  z.object({ text: z.string(), limit: z.int().min(1) }),
  Coverage.extend({ hits: z.array(LocalHit) }),
);
