// Kept apart from the schemas, so that the CLI can name these without loading a validator.

export const ROLES = ['viewer', 'operator', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** In the order that `list` shows them: what needs a person comes first. */
export const STATUSES = ['waiting', 'stalled', 'busy', 'idle', 'offline', 'ended'] as const;
export type Status = (typeof STATUSES)[number];

export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/** The tokens that a person can create; hosts, invitations and link codes have their own. */
export const TOKEN_KINDS = ['person', 'bridge', 'mcp'] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];
