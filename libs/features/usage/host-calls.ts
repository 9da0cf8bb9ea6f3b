import { z } from 'zod';
import { Coverage, hostCall } from '#protocol';
import { LocalContext, LocalQuota, LocalSpending, Span } from './schemas.js';

export const usageCall = hostCall(
  'usage',
  z.object({ spans: z.array(Span), live: z.array(z.string()) }),
  Coverage.extend({
    spending: z.array(LocalSpending),
    contexts: z.array(LocalContext),
    quotas: z.array(LocalQuota),
  }),
);
