import { field, gives, intent } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const listGrants = intent({
  about: 'The grants that you hold, and those on your hosts. An admin gets all.',
  route: 'GET /api/grants',
  role: 'viewer',
  effect: 'read',
  input: {},
  result: gives.json(schemas, 'GrantList'),
});

export const revokeGrant = intent({
  about: 'Ends one of those grants. A schedule is paused.',
  route: 'DELETE /api/grants/:code',
  role: 'viewer',
  effect: 'immediate',
  input: { code: field.name() },
  result: gives.json(schemas, 'GrantInfo'),
});
