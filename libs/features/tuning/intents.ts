import { field, gives, intent, PROPOSES } from '#protocol';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

const LISTS = {
  role: 'viewer',
  effect: 'read',
  input: { session: field.session() },
  result: gives.json(schemas, 'Choices'),
} as const;
const SWITCHES = {
  ...PROPOSES,
  input: { session: field.session(), name: field.text({ max: 120 }) },
} as const;

export const listModels = intent({
  about: 'The models that a session can be switched to.',
  route: 'GET /api/sessions/:session/model',
  ...LISTS,
});

export const listModes = intent({
  about: 'The permission modes that a session can be switched to.',
  route: 'GET /api/sessions/:session/mode',
  ...LISTS,
});

export const proposeModel = intent({
  about: 'Proposes switching the model, for this session only.',
  route: 'POST /api/sessions/:session/model',
  ...SWITCHES,
});

export const proposeMode = intent({
  about: 'Proposes switching the permission mode, for this session only.',
  route: 'POST /api/sessions/:session/mode',
  ...SWITCHES,
});

export const TUNING = {
  model: { list: listModels, propose: proposeModel },
  mode: { list: listModes, propose: proposeMode },
} as const;
