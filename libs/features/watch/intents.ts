import { field, gives, intent, optional } from '#protocol';

/** What a conversation is told about. */
export interface Watching {
  all: boolean;
  owned: boolean;
  /** Hosts and sessions. */
  named: string[];
}

export const setWatching = intent({
  about:
    "With no scope, turning it on follows the person's own hosts, and turning it off ends all.",
  role: 'viewer',
  effect: 'immediate',
  input: {
    on: field.flag('False to stop.'),
    all: field.flag('Every host.'),
    host: optional(field.name('Only on this host.')),
    session: field.session(),
  },
  result: gives.object<Watching>(),
});

export const muteWatching = intent({
  about: 'Pauses the notices of this conversation.',
  role: 'viewer',
  effect: 'immediate',
  input: { ms: field.int(0, Number.MAX_SAFE_INTEGER) },
  result: gives.object<Watching>(),
});
