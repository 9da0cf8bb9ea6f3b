import type { Command } from 'commander';
import { describeChoices, TUNING } from '#features/tuning';
import { connect } from '../../core/hub.js';
import { actionCommand, type ConfirmOptions } from '../../core/options.js';
import { show, voice } from '../../core/output.js';
import { propose } from '../proposals/confirmation.js';

const ABOUT = { model: 'model', mode: 'permission mode' } as const;

export function addCommands(program: Command): void {
  for (const setting of ['model', 'mode'] as const)
    actionCommand(
      program,
      `${setting} <session> [name]`,
      `switch its ${ABOUT[setting]}, for that session only; with no name, list them`,
    ).action(async (session: string, name: string | undefined, options: ConfirmOptions) => {
      if (name !== undefined) return propose(TUNING[setting].propose, { session, name }, options);
      const choices = await connect().call(TUNING[setting].list, { session });
      await show(options, choices, () => describeChoices(voice, setting, choices));
    });
}
