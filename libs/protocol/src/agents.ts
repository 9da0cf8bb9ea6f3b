import { z } from 'zod';

export const Capability = z.enum([
  'read',
  'send',
  'interrupt',
  'requests',
  'consult',
  'takeover',
  'run',
  'exit',
  'terminal',
]);
export type Capability = z.infer<typeof Capability>;

/** What a host's adapter for one agent declares. */
export const AgentProfile = z.object({
  name: z.string().max(40),
  capabilities: z.array(Capability),
});
export type AgentProfile = z.infer<typeof AgentProfile>;

/** What a host finds when it is asked to look. */
export const LocalAgent = AgentProfile.extend({
  installed: z.boolean(),
  version: z.string().max(100).optional(),
  problem: z
    .string()
    .max(1000)
    .optional()
    .describe('The latest failure to read its sessions, if it was recent.'),
});
export type LocalAgent = z.infer<typeof LocalAgent>;

export const HostAgents = z.object({
  host: z.string(),
  agents: z.array(LocalAgent),
  failure: z.string().optional().describe('Why the host could not be asked.'),
});
export type HostAgents = z.infer<typeof HostAgents>;
