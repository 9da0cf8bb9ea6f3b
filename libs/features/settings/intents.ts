import { field, gives, intent } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export type SettingValues = Record<string, unknown>;

const values = field.data(
  'By dotted key; null unsets one.',
  'values must be an object',
  { type: 'object', additionalProperties: true },
  (value): value is SettingValues => typeof value === 'object' && !!value && !Array.isArray(value),
);

export const getSettings = intent({
  about: "The hub's settings that can be changed from afar. A secret is never given back.",
  route: 'GET /api/settings',
  role: 'admin',
  effect: 'read',
  inPerson: true,
  input: {},
  result: gives.object<SettingValues>(),
});

export const changeSettings = intent({
  about: 'Changes some of them.',
  route: 'PATCH /api/settings',
  role: 'admin',
  effect: 'immediate',
  input: { values },
  result: gives.object<SettingValues>(),
});

export const testModel = intent({
  about: "Makes one routing call to the messenger's model.",
  route: 'POST /api/settings/test-model',
  role: 'admin',
  effect: 'immediate',
  input: {},
  result: gives.json(schemas, 'ModelTrial'),
});
