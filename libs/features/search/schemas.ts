import { z } from 'zod';
import { Gap, Session } from '#protocol';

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
    needsId: true,
    host: true,
    agent: true,
    name: true,
    title: true,
    project: true,
    cwd: true,
    projectPath: true,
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
