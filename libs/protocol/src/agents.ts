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

/** These say how an agent reads a prompt. They hold no pattern, since the hub runs nothing of a host's. */
export const PromptRules = z.object({
  /** A text that starts with one of these characters would be taken as a command. */
  commandPrefixes: z.string().max(20),
  /** So would a text that is one of these words, which are in lower case. */
  commandWords: z.array(z.string().max(20)).max(20).optional(),
  /**
   * This is set when `@path` attaches a file. With `searched`, the agent attaches a directory's files
   * too, and searches the project for a path that does not exist.
   */
  mentions: z.enum(['exact', 'searched']).optional(),
});
export type PromptRules = z.infer<typeof PromptRules>;

/** People are shown this much of a host's adapter for one agent. */
export const AgentInfo = z.object({
  name: z.string().max(40),
  capabilities: z.array(Capability),
});

/** A profile is all that the hub needs to propose something for an agent, even while its host is away. */
export const AgentProfile = AgentInfo.extend({
  promptRules: PromptRules,
  /** This is set for an agent whose sessions' ids are not UUIDs; see `newLocalId`. */
  idPrefix: z
    .string()
    .regex(/^[a-z]{1,10}_$/)
    .optional(),
});
export type AgentProfile = z.infer<typeof AgentProfile>;

/** What a host finds when it is asked to look. */
export const LocalAgent = AgentInfo.extend({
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
