import { z } from 'zod';
import { Coverage, hostCall } from '#protocol';
import { LocalContext, LocalQuota, LocalSpending, Span } from './schemas.js';

/** Usage is kept for good, so it outgrows one message. `rest` is what is still to be asked for. */
const Page = z.object({ spending: z.array(LocalSpending), rest: z.array(Span) });
export type SpendingPage = z.infer<typeof Page>;

export const usageCall = hostCall(
  'usage',
  z.object({ spans: z.array(Span), live: z.array(z.string()) }),
  Coverage.extend({
    ...Page.shape,
    contexts: z.array(LocalContext),
    quotas: z.array(LocalQuota),
  }),
);

export const spendingCall = hostCall('spending', z.object({ spans: z.array(Span) }), Page);

export const contextCall = hostCall(
  'context',
  z.object({ localId: z.string() }),
  z.object({ context: LocalContext.optional() }),
);
