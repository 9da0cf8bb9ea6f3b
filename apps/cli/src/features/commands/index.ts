import type { Command } from 'commander';
import { describeCommands, listCommands } from '#features/commands';
import { connect } from '../../core/hub.js';
import { dataCommand, type JsonOption } from '../../core/options.js';
import { show, voice } from '../../core/output.js';

export function addCommands(program: Command): void {
  dataCommand(
    program,
    'commands <session>',
    'its own commands and skills, for `send ID /NAME`',
  ).action(async (session: string, options: JsonOption) => {
    const found = await connect().call(listCommands, { session });
    await show(options, found, () => describeCommands(voice, found));
  });
}
