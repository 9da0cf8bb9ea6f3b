import { coreSchemas, field, gives, intent, optional, STATUSES, type InputOf } from '#protocol';

export const listSessions = intent({
  about: 'Sessions, those that need a person first. X-Total-Count ignores the limit.',
  route: 'GET /api/sessions',
  role: 'viewer',
  effect: 'read',
  input: {
    words: optional(
      field.text({ about: 'Filters as chat takes them, such as `mine waiting api`.' }),
    ),
    all: field.flag('Adds hidden sessions, headless runs, and ended sessions of any age.'),
    mine: field.flag('Only on hosts that you own.'),
    owner: optional(field.name()),
    host: optional(field.name('Only on this host.')),
    agent: optional(field.name()),
    status: optional(field.choice(STATUSES)),
    project: optional(field.name("Part of the project's name.")),
    limit: optional(field.int(1, 1_000_000)),
    continued: field.flag('Goes on from the last list, leaving out the rows that it had.'),
  },
  result: gives.page(coreSchemas, 'Session'),
});

export type SessionFilter = Omit<InputOf<typeof listSessions>, 'limit' | 'continued'>;

export const getSession = intent({
  about: 'One session.',
  route: 'GET /api/sessions/:session',
  role: 'viewer',
  effect: 'read',
  input: { session: field.session() },
  result: gives.json(coreSchemas, 'Session'),
});

/** It counts as a read, since it only chooses which session the next proposal shows. */
export const useSession = intent({
  about: "Makes it the conversation's current session.",
  role: 'viewer',
  effect: 'read',
  input: { session: field.session() },
  result: gives.json(coreSchemas, 'Session'),
});
