import { field, gives, intent, optional } from '#protocol';
import type { WaitOutcome } from './schemas.js';

const schemas = (): Promise<typeof import('./schemas.js')> => import('./schemas.js');

export const LONGEST_WAIT_SECONDS = 30;

export const waitForSession = intent({
  about: 'Answers as soon as the session is idle, needs a person or has ended.',
  route: 'GET /api/sessions/:session/wait',
  role: 'viewer',
  effect: 'read',
  input: {
    session: field.session(),
    wait: optional(
      field.int(0, LONGEST_WAIT_SECONDS, 'Seconds to wait for that. By default, none.'),
    ),
  },
  result: gives.json(schemas, 'WaitResult'),
});

/** A host that is offline may come back with its worker still running. */
export function isOver(outcome: WaitOutcome): boolean {
  return outcome !== 'working' && outcome !== 'offline';
}
