import {
  coreSchemas,
  field,
  gives,
  intent,
  LANGUAGES,
  listOf,
  NAME_RULE,
  optional,
  PERSON_NAME,
  ROLES,
  type Role,
} from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

const name = field.name();
const sender = field.text({
  like: [/^[\w-]+:\S+$/, 'written PLATFORM:SENDER, like feishu:ou_123'],
});
const PREFERENCES = {
  hosts: optional(listOf(field.name('Hosts to grant, or `["all"]`.'))),
  language: optional(field.choice(['auto', ...LANGUAGES])),
  timeZone: optional(field.text({ about: 'For their schedules, such as Asia/Shanghai.' })),
};

function selfOrAdmin({ name }: { name: string }, caller: string): Role {
  return name === caller ? 'viewer' : 'admin';
}

export const getMe = intent({
  about: 'Whose token this is.',
  route: 'GET /api/me',
  role: 'viewer',
  effect: 'read',
  input: {},
  result: gives.json(coreSchemas, 'PersonInfo'),
});

export const listPeople = intent({
  about: 'The team.',
  route: 'GET /api/people',
  role: 'admin',
  effect: 'read',
  inPerson: true,
  input: {},
  result: gives.list(coreSchemas, 'PersonInfo'),
});

export const addPerson = intent({
  about: 'Adds a person. Their token is shown only now.',
  route: 'POST /api/people',
  role: 'admin',
  effect: 'immediate',
  input: {
    name: field.text({ folded: true, like: [PERSON_NAME, NAME_RULE] }),
    role: field.choice(ROLES),
    links: optional(listOf(sender)),
    ...PREFERENCES,
  },
  result: gives.json(schemas, 'AddedPerson'),
});

export const changePerson = intent({
  about: "Changes a person's role, hosts or language.",
  route: 'PATCH /api/people/:name',
  role: (input, caller) => (input.role || input.hosts ? 'admin' : selfOrAdmin(input, caller)),
  effect: 'immediate',
  input: { name, role: optional(field.choice(ROLES)), ...PREFERENCES },
  result: gives.json(coreSchemas, 'PersonInfo'),
});

export const removePerson = intent({
  about: 'Removes a person, with their tokens and links. Their hosts become yours.',
  route: 'DELETE /api/people/:name',
  role: 'admin',
  effect: 'immediate',
  input: { name },
  result: gives.json(coreSchemas, 'PersonInfo'),
});

export const linkSender = intent({
  about: 'Links an IM sender to a person.',
  route: 'POST /api/people/:name/links',
  role: 'admin',
  effect: 'immediate',
  input: { name, sender },
  result: gives.json(coreSchemas, 'PersonInfo'),
});

export const unlinkSender = intent({
  about: 'Undoes a link.',
  route: 'DELETE /api/people/:name/links/:sender',
  role: selfOrAdmin,
  effect: 'immediate',
  input: { name, sender: field.text() },
  result: gives.json(coreSchemas, 'PersonInfo'),
});

export const createLinkCode = intent({
  about: 'A one-use code to send as `link CODE`.',
  route: 'POST /api/people/:name/link-code',
  role: selfOrAdmin,
  effect: 'immediate',
  input: { name },
  result: gives.json(schemas, 'LinkCode'),
});
