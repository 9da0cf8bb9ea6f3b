import { coreSchemas, field, gives, intent, optional, PROPOSES } from '#protocol';

export const CHECK = optional(
  field.text({ max: 40, about: "One of the workspace's checks, to run when the turn ends." }),
);

export const dismissCheck = intent({
  about: "Stops showing its failed check as the session's problem, for everybody.",
  route: 'POST /api/sessions/:session/dismiss',
  role: 'operator',
  effect: 'immediate',
  input: { session: field.session() },
  result: gives.json(coreSchemas, 'Session'),
});

export const proposeFix = intent({
  about: "Proposes sending its failed check's output to the worker, and checking again.",
  route: 'POST /api/proposals/:code/fix',
  ...PROPOSES,
  input: { code: field.name() },
});
