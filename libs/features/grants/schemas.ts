import { z } from 'zod';
import { Phrase } from '#protocol';

export const GrantInfo = z.object({
  code: z.string(),
  kind: z.string(),
  holder: z.string(),
  hosts: z.array(z.string()),
  session: z.string().optional().describe('Present for a grant about one worker.'),
  label: z.string().optional().describe('That session, as a person knows it.'),
  allows: Phrase,
  endsAt: z.number().optional().describe('Absent for one that lasts until it is ended.'),
});
export type GrantInfo = z.infer<typeof GrantInfo>;

export const GrantList = z.array(GrantInfo);
