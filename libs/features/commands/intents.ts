import { field, gives, intent } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const listCommands = intent({
  about: 'The commands and skills of a session that a message beginning with `/NAME` runs.',
  route: 'GET /api/sessions/:session/commands',
  role: 'viewer',
  effect: 'read',
  input: { session: field.session() },
  result: gives.json(schemas, 'Commands'),
});
