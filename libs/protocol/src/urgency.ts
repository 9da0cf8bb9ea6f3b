import type { Session } from './session.js';
import { STATUSES } from './vocabulary.js';

const URGENCY = Object.fromEntries(STATUSES.map((status, rank) => [status, rank]));

/** The order of every list of sessions. */
export function byUrgency(a: Session, b: Session): number {
  return rank(a) - rank(b) || b.updatedAt - a.updatedAt;
}

/** This is what keeps a session from being well, even if its agent says only that a turn failed. */
export function problemOf({ problem, failed, status }: Session): Session['problem'] {
  const isOver = status === 'idle' || status === 'ended';
  return problem ?? (failed && isOver ? { kind: 'failed', text: '' } : undefined);
}

/** Nothing more will happen in such a session until a person acts. */
export function needsPerson(session: Session): boolean {
  if (session.status === 'waiting') return true;
  const problem = problemOf(session);
  // What the hub holds against a session stays until it is dealt with, even after the worker ends.
  if (problem?.code) return true;
  if (!problem || session.status !== 'idle') return false;
  // An agent may go on by itself when its limit ends.
  return problem.kind !== 'retrying' && (problem.until ?? 0) < Date.now();
}

/** What needs a person comes before even a pin, and a problem that may pass ranks with a stall. */
function rank(session: Session): number {
  const { status, pinned, problem } = session;
  if (needsPerson(session)) return status === 'waiting' ? -2 : -1;
  const isHeldUp = problem && (status === 'busy' || status === 'idle');
  return URGENCY[isHeldUp ? 'stalled' : status]! + (pinned ? 0 : STATUSES.length);
}
