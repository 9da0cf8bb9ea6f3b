import type { Command } from 'commander';
import { proposePress } from '#features/press';
import { actionCommand, type ConfirmOptions } from '../../core/options.js';
import { propose } from '../proposals/confirmation.js';

export function addCommands(program: Command): void {
  actionCommand(
    program,
    'press <session> <keys...>',
    'answer an unknown dialog: down down enter',
  ).action((session: string, keys: string[], options: ConfirmOptions) =>
    propose(proposePress, { session, keys }, options),
  );
}
