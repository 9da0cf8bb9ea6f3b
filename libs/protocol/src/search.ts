import { z } from 'zod';
import { Phrase, Session } from './session.js';

/** A host that an answer about the fleet does not cover in full. */
export const Gap = z.object({ host: z.string(), reason: Phrase });
export type Gap = z.infer<typeof Gap>;

/** How many transcripts a host's answer leaves out. */
export const Coverage = z.object({ unindexed: z.number(), unreadable: z.number() });
export type Coverage = z.infer<typeof Coverage>;

export const LocalHit = z.object({
  localId: z.string(),
  message: z.string().max(100).optional().describe('The id of the message that matches best.'),
  kind: z.enum(['prompt', 'reply', 'edit']),
  at: z.number().optional(),
  snippet: z.string().max(1000).describe('With secrets masked.'),
  matches: z.number().describe("How many of the session's messages match."),
  score: z.number().describe('Higher is better, and means the same on every host.'),
});
export type LocalHit = z.infer<typeof LocalHit>;

export const Hit = LocalHit.omit({ localId: true }).extend(
  Session.pick({
    id: true,
    handle: true,
    host: true,
    agent: true,
    name: true,
    project: true,
    status: true,
  }).shape,
);
export type Hit = z.infer<typeof Hit>;

export const Findings = z.object({
  hits: z.array(Hit).describe('One for each session, best first.'),
  hasMore: z.boolean(),
  gaps: z.array(Gap),
});
export type Findings = z.infer<typeof Findings>;

export interface SearchQuery {
  text: string;
  host?: string;
  limit?: number;
  /** How many of the best hits to pass over. */
  skip?: number;
}
