import type { Session } from './session.js';
import { STATUSES } from './vocabulary.js';

const URGENCY = Object.fromEntries(STATUSES.map((status, rank) => [status, rank]));

/** The order of every list of sessions. */
export function byUrgency(a: Session, b: Session): number {
  return rank(a) - rank(b) || b.updatedAt - a.updatedAt;
}

/** What is waiting for a person comes before even a pin. */
function rank({ status, pinned }: Session): number {
  return status === 'waiting' ? -1 : URGENCY[status]! + (pinned ? 0 : STATUSES.length);
}
