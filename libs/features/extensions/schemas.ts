import { z } from 'zod';
import { FileChange, Phrase } from '#protocol';
import { EXTENSION_KINDS, EXTENSION_LIMITS, EXTENSION_VERBS } from './kinds.js';

/** It picks among what a host lists. No part of it is ever used as a path. */
export const ExtensionName = z.object({
  agent: z.string(),
  kind: z.enum(EXTENSION_KINDS),
  name: z.string(),
  project: z.string().optional().describe('Absent for one that applies everywhere.'),
});
export type ExtensionName = z.infer<typeof ExtensionName>;

export const LocalExtension = ExtensionName.extend({
  enabled: z.boolean(),
  removed: z.boolean().optional().describe('Only the copy that can be restored is left.'),
  path: z.string().describe('The file or folder that holds it.'),
  owner: z.string().optional().describe('Set when it is read from the files of this other agent.'),
  digest: z.string().describe('The same for two that differ at most in what may be a secret.'),
  secrets: z.array(z.string()).describe('The names of the variables and secrets that it uses.'),
  fixed: z.boolean().optional().describe('It is listed, but cannot be changed from here.'),
  variant: z
    .string()
    .optional()
    .describe(
      'Of the arguments that stay on the host. It could confirm a guess, so the hub neither keeps nor shows it.',
    ),
});
export type LocalExtension = z.infer<typeof LocalExtension>;

export const Extension = LocalExtension.omit({ variant: true }).extend({ host: z.string() });
export type Extension = z.infer<typeof Extension>;

export const LocalInventory = z.object({
  manageable: z.boolean().describe("Whether the host's own settings allow changes."),
  agents: z
    .array(z.object({ name: z.string(), takes: z.array(z.enum(EXTENSION_KINDS)) }))
    .describe('Those that have files there, with the kinds that can be copied to each.'),
  projects: z.array(z.string()),
  problems: z.array(Phrase).describe('What could not be read.'),
  extensions: z.array(LocalExtension),
});
export type LocalInventory = z.infer<typeof LocalInventory>;

export const ExtensionInventory = z.object({
  hosts: z.array(LocalInventory.omit({ extensions: true }).extend({ host: z.string() })),
  extensions: z.array(Extension),
});
export type ExtensionInventory = z.infer<typeof ExtensionInventory>;

const words = z.record(z.string(), z.string());
const extra = z
  .record(z.string(), z.unknown())
  .describe('Fields that only the agent it came from understands.');

export const PortableServer = z.object({
  kind: z.literal('mcp'),
  transport: z.enum(['stdio', 'http', 'sse']),
  command: z.array(z.string()),
  url: z.string().optional(),
  env: words,
  headers: words,
  extra,
});
export type PortableServer = z.infer<typeof PortableServer>;

export const PortableHook = z.object({
  kind: z.literal('hook'),
  event: z.string(),
  matches: z.array(z.string()).describe('Tools or occasions; empty for all.'),
  command: z.string(),
  timeoutMs: z.number().optional(),
  extra,
});
export type PortableHook = z.infer<typeof PortableHook>;

export const PortableSkill = z.object({
  kind: z.literal('skill'),
  folder: z.string(),
  files: z
    .array(
      z.object({
        path: z.string(),
        content: z.string(),
        encoding: z.enum(['utf8', 'base64']),
        executable: z.boolean(),
      }),
    )
    .max(EXTENSION_LIMITS.skillFiles),
  leftOut: z.array(z.string()).describe('Files that hold secrets, and caches.'),
});
export type PortableSkill = z.infer<typeof PortableSkill>;

/** This is an extension in no agent's format. Whatever may be a secret has become a `${VARIABLE}`. */
export const Portable = z.discriminatedUnion('kind', [PortableServer, PortableHook, PortableSkill]);
export type Portable = z.infer<typeof Portable>;

export const ExtensionChange = z.discriminatedUnion('verb', [
  ExtensionName.extend({ verb: z.enum(EXTENSION_VERBS).exclude(['copy']) }),
  ExtensionName.extend({
    verb: z.literal('copy'),
    from: z.object({ host: z.string(), agent: z.string() }),
    content: Portable,
  }),
]);
export type ExtensionChange = z.infer<typeof ExtensionChange>;

export const ExtensionAction = z.object({
  kind: z.literal('extension'),
  change: ExtensionChange,
  files: z.array(FileChange),
  sharesSkill: z
    .boolean()
    .optional()
    .describe("The skill's files are left out, being those of the first step."),
});
