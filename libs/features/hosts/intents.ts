import {
  coreSchemas,
  endpoint,
  field,
  gives,
  HOST_NAME,
  intent,
  NAME_RULE,
  optional,
} from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const listHosts = intent({
  about: 'The hosts that you can reach.',
  route: 'GET /api/hosts',
  role: 'viewer',
  effect: 'read',
  input: {},
  result: gives.list(coreSchemas, 'HostInfo'),
});

export const inviteHost = intent({
  about: 'Invites a host. The invitation works once, within a day.',
  route: 'POST /api/hosts',
  role: 'admin',
  effect: 'immediate',
  input: {
    name: field.text({ folded: true, like: [HOST_NAME, NAME_RULE] }),
    owner: optional(field.name('By default, you.')),
    again: field.flag('For a host that has joined, and is to join anew.'),
  },
  result: gives.json(coreSchemas, 'Invitation'),
});

export const setHostOwner = intent({
  about: 'Gives a host to another owner.',
  route: 'PATCH /api/hosts/:name',
  role: 'admin',
  effect: 'immediate',
  input: { name: field.name(), owner: field.name() },
  result: gives.json(coreSchemas, 'HostInfo'),
});

export const revokeHost = intent({
  about: 'Disconnects a host and ends its token.',
  route: 'DELETE /api/hosts/:name',
  role: 'admin',
  effect: 'immediate',
  input: { name: field.name() },
  result: gives.json(schemas, 'NamedHost'),
});

export const downloadInstaller = endpoint({
  about: "What an invitation's command downloads: this version of agentmesh.",
  route: 'GET /api/hosts/installer',
  accepts: ['installer'],
  input: {},
  result: gives.file('text/javascript'),
});

export const joinHub = endpoint({
  about: "Trades an invitation for the host's token.",
  route: 'POST /api/hosts/join',
  accepts: ['invitation'],
  input: {},
  result: gives.json(schemas, 'JoinedHost'),
});
