// These are kept apart from the schemas, so that the CLI and the console need no validator for them.

/** These kinds mean the same to every agent, and so can be copied and compared between them. */
export const PORTABLE_KINDS = ['skill', 'mcp', 'hook'] as const;

export const EXTENSION_KINDS = [
  ...PORTABLE_KINDS,
  'plugin',
  'subagent',
  'settings',
  'rules',
  'memory',
] as const;
export type ExtensionKind = (typeof EXTENSION_KINDS)[number];

export const EXTENSION_VERBS = ['enable', 'disable', 'remove', 'restore', 'copy'] as const;
export type ExtensionVerb = (typeof EXTENSION_VERBS)[number];

export const EXTENSION_LIMITS = { skillBytes: 512 * 1024, skillFiles: 200, targets: 50 } as const;

export function isPortable(kind: ExtensionKind): boolean {
  return (PORTABLE_KINDS as readonly string[]).includes(kind);
}

/** This name stands as an agent for the extensions that belong to none, and that several read. */
export const SHARED = 'shared';
