import { coreSchemas, field, gives, intent, optional } from '#protocol';

const FILTER = {
  person: optional(field.name()),
  host: optional(field.name()),
  session: optional(field.text({ about: 'Any part of the id.' })),
  event: optional(field.name('Such as `host.revoked`. Records only.')),
  before: optional(field.int(1, Number.MAX_SAFE_INTEGER, "A record's id.")),
  last: optional(field.int(1, 1000, 'By default, 50.')),
};

export const listAuditRecords = intent({
  about: 'What was done on the hosts that you reach; for an admin, everything.',
  route: 'GET /api/audit',
  role: 'viewer',
  effect: 'read',
  input: FILTER,
  result: gives.list(coreSchemas, 'AuditRecord'),
});

export const listAuditProposals = intent({
  about: "Everybody's latest proposals on those hosts, with how they ended.",
  route: 'GET /api/audit/proposals',
  role: 'viewer',
  effect: 'read',
  input: FILTER,
  result: gives.list(coreSchemas, 'Proposal'),
});
