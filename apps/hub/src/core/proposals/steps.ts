import { phrase, Refusal } from '#phrases';
import type { Phrase, Session, Step } from '#protocol';
import type { KnownAction } from '#registry/actions';
import { masked } from '#secrets';
import { labelOf, referenceTo, topicOf } from '#wording';

export function stepFor(session: Session, action: KnownAction, notes: Phrase[] = []): Step {
  const { host, owner, id } = session;
  // These are stored, and a title is often the first prompt.
  const [label, topic] = [masked(labelOf(session)), masked(topicOf(session)) || undefined];
  return { action, host, owner, session: id, label, topic, notes };
}

/** It joins runs of steps into one proposal. Each step of a run needs the one before it to be done. */
export function inSequence(...runs: Step[][]): Step[] {
  const steps: Step[] = [];
  for (const run of runs) {
    for (const [index, step] of run.entries())
      steps.push({ ...step, after: index > 0 ? steps.length - 1 : undefined });
  }
  return steps;
}

export function assertHasControl({ control, uncontrolled }: Session): void {
  if (control === 'none') throw Refusal.from(uncontrolled ?? phrase('owned-by-a-program'));
}

export function assertControllable(session: Session): void {
  const { host, lastSeenAt } = session;
  assertHasControl(session);
  if (lastSeenAt !== undefined) throw new Refusal('host-away', { host });
}

export function runningWorker(session: Session): string {
  if (session.status !== 'ended') assertHasControl(session);
  if (!session.worker) throw new Refusal('session-ended', { label: labelOf(session) });
  assertControllable(session);
  return session.worker;
}

/** It gives the worker only if that takes input where it runs, with no takeover. */
export function reachableWorker(session: Session): string {
  const worker = runningWorker(session);
  if (session.control === 'takeover')
    throw new Refusal('needs-takeover', {
      label: labelOf(session),
      reference: referenceTo(session),
    });
  return worker;
}
