import { coreSchemas, field, gives, intent } from '#protocol';

export const FORCE = field.flag('Takes over a busy session too, cutting its turn short.');

export const proposeInterrupt = intent({
  about: 'Proposes ending the current turn.',
  route: 'POST /api/sessions/:session/interrupt',
  role: 'operator',
  effect: 'proposal',
  input: { session: field.session() },
  result: gives.json(coreSchemas, 'Proposal'),
});

export const proposeExit = intent({
  about: 'Proposes ending the agent.',
  route: 'POST /api/sessions/:session/exit',
  role: 'operator',
  effect: 'proposal',
  input: { session: field.session() },
  result: gives.json(coreSchemas, 'Proposal'),
});

export const proposeTakeover = intent({
  about: 'Proposes moving the session into tmux, or resuming it there.',
  route: 'POST /api/sessions/:session/takeover',
  role: 'operator',
  effect: 'proposal',
  input: { session: field.session(), force: FORCE },
  result: gives.json(coreSchemas, 'Proposal'),
});
