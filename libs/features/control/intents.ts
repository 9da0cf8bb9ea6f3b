import { field, intent, PROPOSES } from '#protocol';

export const FORCE = field.flag('Takes over a busy session too, cutting its turn short.');

export const proposeInterrupt = intent({
  about: 'Proposes ending the current turn.',
  route: 'POST /api/sessions/:session/interrupt',
  ...PROPOSES,
  input: { session: field.session() },
});

export const proposeExit = intent({
  about: 'Proposes ending the agent.',
  route: 'POST /api/sessions/:session/exit',
  ...PROPOSES,
  input: { session: field.session() },
});

export const proposeTakeover = intent({
  about: 'Proposes moving the session into tmux, or resuming it there.',
  route: 'POST /api/sessions/:session/takeover',
  ...PROPOSES,
  input: { session: field.session(), force: FORCE },
});
