import { coreSchemas, field, gives, intent, optional, PROPOSES } from '#protocol';

export const getScreen = intent({
  about: "The worker's pane as text.",
  route: 'GET /api/sessions/:session/screen',
  role: 'viewer',
  effect: 'read',
  input: { session: field.session() },
  result: gives.json(coreSchemas, 'PaneScreen'),
});

export const getPicture = intent({
  about: "The worker's pane as a picture.",
  route: 'GET /api/sessions/:session/screen.png',
  role: 'viewer',
  effect: 'read',
  input: { session: field.session() },
  result: gives.file('image/png'),
});

export const proposeLease = intent({
  about: "Proposes that you may type into the worker's pane for a while.",
  route: 'POST /api/sessions/:session/lease',
  ...PROPOSES,
  input: { session: field.session(), minutes: optional(field.int(1, 60, 'By default, 10.')) },
});

export const releaseLease = intent({
  about: 'Gives a keyboard back before its lease runs out.',
  route: 'DELETE /api/leases/:lease',
  role: 'viewer',
  effect: 'immediate',
  input: { lease: field.text() },
  result: gives.object(),
});
