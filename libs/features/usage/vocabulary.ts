export const TOKEN_USES = ['input', 'output', 'cacheRead', 'cacheWrite'] as const;

export const USAGE_DIMENSIONS = [
  'day',
  'host',
  'project',
  'agent',
  'model',
  'person',
  'session',
] as const;

export type UsageDimension = (typeof USAGE_DIMENSIONS)[number];
