import type { Command } from 'commander';
import { describePresets, type Preset } from '#features/presets';
import {
  describeRuns,
  describeSchedules,
  type Schedule,
  type ScheduleRun,
} from '#features/schedules';
import { describeWorktrees, type Worktrees } from '#features/worktrees';
import { propose, type DecideOptions } from '../confirmation.js';
import { connect, route } from '../hub.js';
import { dataCommand, type JsonOption } from '../options.js';
import { remark, show, voice } from '../output.js';
import { promptIn, takingPrompt, type StdinOption } from '../prompt.js';
import { actionCommand } from './actions.js';

export function scheduleCommands(program: Command): void {
  const schedules = program
    .command('schedules')
    .description('what `send --when` and `run --when` have set up');
  dataCommand(schedules, 'list', 'those on hosts that you reach', true).action(
    async (options: JsonOption) => {
      const found = await connect().get<Schedule[]>('schedules');
      await show(options, found, () => describeSchedules(voice, found));
    },
  );
  dataCommand(schedules, 'history <code>', 'its last runs').action(
    async (code: string, options: JsonOption) => {
      const runs = await connect().get<ScheduleRun[]>(route`schedules/${code}/runs`);
      await show(options, runs, () => describeRuns(voice, runs));
    },
  );
  dataCommand(schedules, 'pause <code>', 'stop it for now').action(
    async (code: string, options: JsonOption) =>
      show(options, await connect().call('POST', route`schedules/${code}/pause`), () =>
        voice.say('schedule-was-paused', { code }),
      ),
  );
  dataCommand(schedules, 'remove <code>', 'stop it for good').action(
    async (code: string, options: JsonOption) =>
      show(options, await connect().call('DELETE', route`schedules/${code}`), () =>
        voice.say('schedule-was-removed', { code }),
      ),
  );
  for (const [verb, description] of [
    ['resume', 'let it go on'],
    ['run', 'run it once, now'],
  ] as const) {
    actionCommand(schedules, `${verb} <code>`, description).action(
      (code: string, options: DecideOptions) =>
        propose(route`schedules/${code}/${verb}`, {}, options),
    );
  }
}

export function presetCommands(program: Command): void {
  const presets = program
    .command('presets')
    .description("the team's named ways to start a session");
  dataCommand(presets, 'list', 'all of them', true).action(async (options: JsonOption) => {
    const found = await connect().get<Preset[]>('presets');
    await show(options, found, () => describePresets(voice, found));
  });
  takingPrompt(
    dataCommand(
      presets,
      'add <name> <workspace> [prompt...]',
      'save one; a prompt of - is read from stdin',
    ),
    2,
  )
    .option('--agent <agent>', 'by default, claude')
    .option('--model <model>', "by default, the agent's own")
    .option('--check <name>', 'run this check when the turn ends')
    .action(
      async (
        name: string,
        workspace: string,
        words: string[],
        { json, stdin, ...rest }: JsonOption & StdinOption,
      ) => {
        const preset = await connect().call<Preset>('POST', 'presets', {
          name,
          workspace,
          prompt: await promptIn(words, { stdin, json, yes: true }),
          ...rest,
        });
        await show({ json }, preset, () => voice.say('preset-added', { name: preset.name }));
      },
    );
  dataCommand(presets, 'remove <name>', 'forget one').action(
    async (name: string, options: JsonOption) =>
      show(options, await connect().call('DELETE', route`presets/${name}`), () =>
        voice.say('preset-removed', { name }),
      ),
  );
}

export function worktreeCommands(program: Command): void {
  type Options = DecideOptions & { host?: string };
  const HOST = ['--host <name>', 'only on this host'] as const;
  const worktrees = program.command('worktrees').description('what `run --worktree` has made');
  dataCommand(worktrees, 'list', 'on every host, with why any must stay', true)
    .option(...HOST)
    .action(async (options: Options) => {
      const found = await connect().get<Worktrees>('worktrees', { host: options.host });
      if (options.json) for (const failure of found.failures) remark(voice.tell(failure));
      await show(options, found.worktrees, () => describeWorktrees(voice, found));
    });
  actionCommand(worktrees, 'remove <name>', 'remove one that is merged, clean and not in use')
    .option(...HOST)
    .action((name: string, options: Options) =>
      propose('worktrees/remove', { name, host: options.host }, options),
    );
  actionCommand(worktrees, 'prune', 'remove all that are')
    .option(...HOST)
    .action((options: Options) => propose('worktrees/prune', { host: options.host }, options));
}
