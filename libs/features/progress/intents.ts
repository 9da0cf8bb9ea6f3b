import { field, gives, intent } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const getProgress = intent({
  about: 'One session, with its mode, context and the start of its reply as its host has them now.',
  route: 'GET /api/sessions/:session/progress',
  role: 'viewer',
  effect: 'read',
  input: { session: field.session() },
  result: gives.json(schemas, 'Progress'),
});
