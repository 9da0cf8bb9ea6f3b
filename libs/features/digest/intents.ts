import { field, gives, intent, optional } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const getDigest = intent({
  about: 'What waits, what failed, what finished and what goes on, for each host.',
  route: 'GET /api/digest',
  role: 'viewer',
  effect: 'read',
  input: { minutes: optional(field.int(1, 1_500_000, 'How far back. By default, a day.')) },
  result: gives.json(schemas, 'Digest'),
});
