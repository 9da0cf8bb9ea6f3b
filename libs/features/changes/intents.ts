import { field, gives, intent, optional } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const getChanges = intent({
  about: "How the session's working tree differs from its last commit.",
  route: 'GET /api/sessions/:session/changes',
  role: 'viewer',
  effect: 'read',
  input: {
    session: field.session(),
    diff: field.flag("Adds each file's diff, while there is room."),
    file: optional(field.text({ max: 4096, about: 'Only this file, with its diff.' })),
  },
  result: gives.json(schemas, 'Changes'),
});
