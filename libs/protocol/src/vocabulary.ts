// Kept apart from the schemas, so that the CLI can name these without loading a validator.

export const ROLES = ['viewer', 'operator', 'admin'] as const;
export type Role = (typeof ROLES)[number];

/** In the order that `list` shows them: what needs a person comes first. */
export const STATUSES = ['waiting', 'stalled', 'busy', 'idle', 'offline', 'ended'] as const;
export type Status = (typeof STATUSES)[number];

export const LANGUAGES = ['en', 'zh'] as const;
export type Language = (typeof LANGUAGES)[number];

/** The tokens that a person can create; hosts, invitations and link codes have their own. */
export const TOKEN_KINDS = ['person', 'bridge', 'mcp', 'metrics'] as const;
export type TokenKind = (typeof TOKEN_KINDS)[number];

/** These reach past any one person's hosts, so they last only while their maker is an admin. */
export function isFleetWide(kind: string): kind is 'bridge' | 'metrics' {
  return kind === 'bridge' || kind === 'metrics';
}

/** The options that cc-connect needs for the platforms that agentmesh knows by name. */
export const IM_CREDENTIALS: Readonly<Record<string, readonly string[] | undefined>> = {
  dingtalk: ['client_id', 'client_secret'],
  feishu: ['app_id', 'app_secret'],
  lark: ['app_id', 'app_secret'],
  telegram: ['token'],
  slack: ['bot_token', 'app_token'],
  discord: ['token'],
  wecom: ['bot_id', 'bot_secret'],
};
