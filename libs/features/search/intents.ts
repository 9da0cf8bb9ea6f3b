import { field, gives, intent, LIMITS, optional } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const searchSessions = intent({
  about: "Sessions whose prompts, replies or edited files' names have these words.",
  route: 'GET /api/search',
  role: 'viewer',
  effect: 'read',
  input: {
    text: field.longText('Words that one message must all have. At most 500 characters.'),
    host: optional(field.name('Only on this host.')),
    limit: optional(field.int(1, LIMITS.searchHits, 'By default, 20.')),
    skip: optional(field.int(0, 10_000, 'How many of the best hits to pass over.')),
  },
  result: gives.json(schemas, 'Findings'),
});
