import { CHECK } from '#features/checks';
import { field, gives, intent, optional } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const listPresets = intent({
  about: "The team's presets.",
  route: 'GET /api/presets',
  role: 'operator',
  effect: 'read',
  input: {},
  result: gives.list(schemas, 'Preset'),
});

export const addPreset = intent({
  about: 'Saves a preset.',
  route: 'POST /api/presets',
  role: 'operator',
  effect: 'immediate',
  input: {
    name: field.text({ max: 40 }),
    workspace: field.text({ like: [/\S/, "a workspace's name"] }),
    prompt: optional(field.longText()),
    agent: optional(field.name()),
    model: optional(field.text({ max: 200 })),
    check: CHECK,
  },
  result: gives.json(schemas, 'Preset'),
});

export const removePreset = intent({
  about: 'Removes one of yours; for an admin, any.',
  route: 'DELETE /api/presets/:name',
  role: 'operator',
  effect: 'immediate',
  input: { name: field.text() },
  result: gives.json(schemas, 'Preset'),
});
