import { coreSchemas, field, gives, intent, optional } from '#protocol';

const id = field.name('Its id or its code.');
const wait = { ...optional(field.int(0, 30, 'Seconds to wait for the result.')), inQuery: true };

export const listPending = intent({
  about: 'Your proposals that are pending or still being carried out.',
  route: 'GET /api/proposals',
  role: 'viewer',
  effect: 'read',
  input: {},
  result: gives.list(coreSchemas, 'Proposal'),
});

export const getProposal = intent({
  about: 'One of your proposals.',
  route: 'GET /api/proposals/:id',
  role: 'viewer',
  effect: 'read',
  input: { id, wait },
  result: gives.json(coreSchemas, 'Proposal'),
});

/** Each step's own declaration says who may have it done. */
export const confirmProposal = intent({
  about: 'Confirms your proposal, which is then carried out exactly as shown.',
  route: 'POST /api/proposals/:id/confirm',
  role: 'viewer',
  effect: 'immediate',
  input: { id, wait },
  result: gives.json(coreSchemas, 'Proposal'),
});

export const cancelProposal = intent({
  about: 'Drops a pending proposal, or withdraws the actions that still wait.',
  route: 'POST /api/proposals/:id/cancel',
  role: 'viewer',
  effect: 'immediate',
  input: { id },
  result: gives.json(coreSchemas, 'Proposal'),
});
