import { idPrefixOf, type Step } from '#protocol';
import { isAction } from '#registry/actions';
import { newSession } from '../../core/fleet/new-session.js';
import type { ScheduleRecord } from './schedules.repository.js';

/** A run has the steps that were confirmed. Only the names that cannot be used twice are made anew. */
export function stepsOfRun({ steps, cron, timeZone }: ScheduleRecord, at: number): Step[] {
  const [{ action: first, host }] = steps as [Step];
  if (!isAction(first, 'run')) return steps;
  const suffix = cron
    ? `-${new Date(at).toLocaleString('sv-SE', { timeZone }).replace(/[-:]/g, '').replace(' ', '-')}`
    : '';
  const worktree = first.worktree && first.worktree + suffix;
  const { localId, ...target } = newSession(
    { ...first, host, worktree },
    idPrefixOf(first.localId),
    // Every run of a schedule has the same name, and is read about after it has ended.
    () => true,
  );
  return steps.map(({ action, notes, ...step }) => ({
    ...step,
    ...target,
    action: { ...action, localId, ...(action === first && { worktree }) },
    notes: notes.filter(({ once }) => !once),
  }));
}

/** Each run would otherwise leave an agent behind. One that is given no prompt is there to be used. */
export function withRetirement(steps: Step[]): Step[] {
  if (!steps.some(({ action }) => isAction(action, 'send'))) return steps;
  const last = steps.at(-1)!;
  const action = { kind: 'retire', localId: last.action.localId };
  return [...steps, { ...last, action, after: steps.length - 1, notes: [] }];
}
