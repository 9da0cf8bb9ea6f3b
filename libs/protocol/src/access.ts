import { z } from 'zod';
import { AgentInfo, AgentProfile } from './agents.js';
import { LANGUAGES, ROLES, TOKEN_KINDS } from './vocabulary.js';

export const PersonInfo = z.object({
  name: z.string(),
  role: z.enum(ROLES),
  hosts: z
    .union([z.literal('all'), z.array(z.string())])
    .describe('The hosts granted, besides those the person owns.'),
  links: z.array(z.string()).describe('IM senders, as `platform:sender`.'),
  language: z.enum(LANGUAGES).optional(),
  timeZone: z.string().optional(),
});
export type PersonInfo = z.infer<typeof PersonInfo>;

export const HostMode = z.enum(['read-write', 'read-only']);
export type HostMode = z.infer<typeof HostMode>;

/** What a host says of itself. */
export const HostProfile = z.object({
  version: z.string().max(40),
  mode: HostMode,
  grants: z
    .array(z.string().max(40))
    .max(20)
    .optional()
    .describe('The kinds of grant that it permits.'),
  agents: z.array(AgentProfile),
  home: z.string().describe('What `~` means there.'),
  workspaces: z
    .record(z.string(), z.string())
    .describe('Directories where `run` is allowed, by name.'),
  checks: z
    .record(z.string(), z.array(z.string()))
    .describe("The names of each workspace's checks."),
});
export type HostProfile = z.infer<typeof HostProfile>;

export const HostInfo = HostProfile.partial().extend({
  agents: z.array(AgentInfo).optional(),
  name: z.string(),
  owner: z.string(),
  status: z.enum(['online', 'offline', 'invited']),
  lastSeenAt: z.number().optional(),
  liveSessions: z.number(),
});
export type HostInfo = z.infer<typeof HostInfo>;

export const TokenInfo = z.object({
  id: z.string(),
  kind: z.enum(TOKEN_KINDS),
  person: z.string(),
  createdAt: z.number(),
  isLocal: z
    .boolean()
    .optional()
    .describe(
      "True for the one that clients in the hub's own account use. Revoking it replaces it.",
    ),
  isCurrent: z.boolean().optional().describe('True for the one that this call was made with.'),
});
export type TokenInfo = z.infer<typeof TokenInfo>;

export const Invitation = z.object({
  host: z.string(),
  token: z.string(),
  expiresAt: z.number(),
  url: z.string(),
  command: z.string().describe('Installs agentmesh and joins, on a machine that has only Node.'),
  isLoopback: z.boolean().describe('True when no other machine can reach that address.'),
});
export type Invitation = z.infer<typeof Invitation>;

export const AuditRecord = z.object({
  id: z.number(),
  at: z.number(),
  person: z.string(),
  via: z.string().describe('The conversation, `cli`, `http`, or `hub` for what the hub did.'),
  event: z.string(),
  host: z.string().optional(),
  session: z.string().optional(),
  detail: z.record(z.string(), z.unknown()),
});
export type AuditRecord = z.infer<typeof AuditRecord>;
