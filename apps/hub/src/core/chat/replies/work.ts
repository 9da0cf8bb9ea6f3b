import { describePresets } from '#features/presets';
import { describeRuns, describeSchedules } from '#features/schedules';
import { describeWorktrees } from '#features/worktrees';
import { Voice } from '#phrases';
import type { Reply } from './reply.js';

/** More would not fit one IM message. */
const SHOWN = 20;

function first<Item>(voice: Voice, items: Item[], describe: (shown: Item[]) => string): string {
  const count = items.length - SHOWN;
  return (
    describe(items.slice(0, SHOWN)) +
    (count > 0 ? `\n${voice.say('more-elsewhere', { count })}` : '')
  );
}

export const WORK_REPLIES: {
  [
    Kind in
      | 'schedules'
      | 'scheduleHistory'
      | 'stopSchedule'
      | 'presets'
      | 'addPreset'
      | 'removePreset'
      | 'worktrees'
  ]: Reply<Kind>;
} = {
  schedules: ({ voice }, schedules) =>
    first(voice, schedules, (shown) => describeSchedules(voice, shown)),
  scheduleHistory: ({ voice }, runs) => describeRuns(voice, runs.slice(0, 5)),
  stopSchedule: ({ voice }, { code }, { how }) => voice.say(`schedule-was-${how}d`, { code }),
  presets: ({ voice }, presets) => first(voice, presets, (shown) => describePresets(voice, shown)),
  addPreset: ({ voice }, { name }) => voice.say('preset-added', { name }),
  removePreset: ({ voice }, { name }) => voice.say('preset-removed', { name }),
  worktrees: ({ voice }, found) =>
    first(voice, found.worktrees, (worktrees) => describeWorktrees(voice, { ...found, worktrees })),
};
