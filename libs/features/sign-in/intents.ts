import { coreSchemas, endpoint, field, gives, intent } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const createSignInLink = intent({
  about: 'A link that signs you in to the console once.',
  route: 'POST /api/sign-in-links',
  role: 'viewer',
  effect: 'immediate',
  input: {},
  result: gives.json(schemas, 'SignInLink'),
});

export const getSignIn = endpoint({
  about: 'Who this browser is signed in as, if anybody.',
  route: 'GET /api/sign-in',
  accepts: 'anybody',
  input: {},
  result: gives.json(schemas, 'SignedIn'),
});

export const signIn = endpoint({
  about: "Sets the console's cookie. Needs no token but the one in the body.",
  route: 'POST /api/sign-in',
  accepts: 'anybody',
  input: { token: field.text({ about: "A person's token, or the code of a sign-in link." }) },
  result: gives.json(coreSchemas, 'PersonInfo'),
});

export const signOut = endpoint({
  about: "Ends the console's cookie.",
  route: 'POST /api/sign-out',
  accepts: ['person', 'mcp'],
  input: {},
  result: gives.object(),
});
