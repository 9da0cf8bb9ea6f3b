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
    host,
    { ...first, worktree },
    idPrefixOf(first.localId),
  );
  return steps.map(({ action, notes, ...step }) => ({
    ...step,
    ...target,
    action: { ...action, localId, ...(action === first && { worktree }) },
    notes: notes.filter(({ once }) => !once),
  }));
}
