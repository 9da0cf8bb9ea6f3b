import { z } from 'zod';
import { Phrase } from './session.js';

/** A host that an answer about the fleet does not cover in full. */
export const Gap = z.object({ host: z.string(), reason: Phrase });
export type Gap = z.infer<typeof Gap>;

/** How many transcripts a host's answer leaves out. */
export const Coverage = z.object({ unindexed: z.number(), unreadable: z.number() });
export type Coverage = z.infer<typeof Coverage>;
