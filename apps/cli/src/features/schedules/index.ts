import type { Command } from 'commander';
import {
  describeRuns,
  describeSchedules,
  dismissFailedRun,
  listScheduleRuns,
  listSchedules,
  pauseSchedule,
  proposeResume,
  proposeScheduleRun,
  removeSchedule,
} from '#features/schedules';
import { connect } from '../../core/hub.js';
import {
  actionCommand,
  dataCommand,
  type ConfirmOptions,
  type JsonOption,
} from '../../core/options.js';
import { show, voice } from '../../core/output.js';
import { propose } from '../proposals/confirmation.js';

export function addCommands(program: Command): void {
  const schedules = program
    .command('schedules')
    .description('what `send --when` and `run --when` have set up');
  dataCommand(schedules, 'list', 'those on hosts that you reach', true).action(
    async (options: JsonOption) => {
      const found = await connect().call(listSchedules);
      await show(options, found, () => describeSchedules(voice, found));
    },
  );
  dataCommand(schedules, 'history <code>', 'its last runs').action(
    async (code: string, options: JsonOption) => {
      const runs = await connect().call(listScheduleRuns, { code });
      await show(options, runs, () => describeRuns(voice, runs));
    },
  );
  dataCommand(schedules, 'pause <code>', 'stop it for now').action(
    async (code: string, options: JsonOption) =>
      show(options, await connect().call(pauseSchedule, { code }), () =>
        voice.say('schedule-was-paused', { code }),
      ),
  );
  dataCommand(schedules, 'remove <code>', 'stop it for good').action(
    async (code: string, options: JsonOption) =>
      show(options, await connect().call(removeSchedule, { code }), () =>
        voice.say('schedule-was-removed', { code }),
      ),
  );
  dataCommand(schedules, 'dismiss <code>', 'stop showing its failed run').action(
    async (code: string, options: JsonOption) =>
      show(options, await connect().call(dismissFailedRun, { code }), () =>
        voice.say('schedule-was-dismissed', { code }),
      ),
  );
  actionCommand(schedules, 'resume <code>', 'let it go on').action(
    (code: string, options: ConfirmOptions) => propose(proposeResume, { code }, options),
  );
  actionCommand(schedules, 'run <code>', 'run it once, now').action(
    (code: string, options: ConfirmOptions) => propose(proposeScheduleRun, { code }, options),
  );
}
