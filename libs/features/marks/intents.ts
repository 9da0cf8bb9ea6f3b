import { coreSchemas, field, gives, intent, optional } from '#protocol';

/** A new name needs an operator, since everybody sees it and may pick a target by it. */
export const markSession = intent({
  about: "Renames, pins or hides a session in agentmesh's own listing.",
  route: 'PATCH /api/sessions/:session',
  role: ({ name }) => (name === undefined ? 'viewer' : 'operator'),
  effect: 'immediate',
  input: {
    session: field.session(),
    name: optional(field.text({ about: "For everybody. An empty one gives back the agent's." })),
    pinned: field.flag('In your own list.'),
    hidden: field.flag('From your own list.'),
  },
  result: gives.json(coreSchemas, 'Session'),
});
