import { coreSchemas, field, gives, intent, isFleetWide, optional, TOKEN_KINDS } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const listTokens = intent({
  about: "Your tokens; for an admin, everybody's.",
  route: 'GET /api/tokens',
  role: 'viewer',
  effect: 'read',
  input: {},
  result: gives.list(coreSchemas, 'TokenInfo'),
});

export const createToken = intent({
  about: 'Makes a token, which is shown only now.',
  route: 'POST /api/tokens',
  role: ({ kind, person }, caller) =>
    isFleetWide(kind) || (person ?? caller) !== caller ? 'admin' : 'viewer',
  effect: 'immediate',
  input: {
    kind: field.choice(TOKEN_KINDS),
    person: optional(field.name('Whose it is; by default, yours.')),
  },
  result: gives.json(schemas, 'NewToken'),
});

export const revokeToken = intent({
  about: 'Ends one of the tokens that you can list, and closes the sockets that use it.',
  route: 'DELETE /api/tokens/:id',
  role: 'viewer',
  effect: 'immediate',
  input: { id: field.text() },
  result: gives.json(coreSchemas, 'TokenInfo'),
});
