import { field, gives, intent } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const askSession = intent({
  about: 'Has a read-only fork of the worker answer, a line at a time. Hanging up stops it.',
  route: 'POST /api/sessions/:session/ask',
  role: 'operator',
  effect: 'read',
  input: { session: field.session(), question: field.longText() },
  result: gives.lines(schemas, 'ConsultPart'),
});

/** It counts as a read, since it only ends a fork. */
export const stopConsults = intent({
  about: 'Stops your running consults.',
  route: 'DELETE /api/consults',
  role: 'viewer',
  effect: 'read',
  input: {},
  result: gives.json(schemas, 'StoppedConsults'),
});
