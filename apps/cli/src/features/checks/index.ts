import type { Command } from 'commander';
import { proposeFix } from '#features/checks';
import { fold } from '#protocol';
import { actionCommand, type ConfirmOptions } from '../../core/options.js';
import { propose } from '../proposals/confirmation.js';

export function addCommands(program: Command): void {
  actionCommand(
    program,
    'fix <code>',
    "send a failed check's output to its worker, and check again",
  ).action((code: string, options: ConfirmOptions) =>
    propose(proposeFix, { code: fold(code) }, options),
  );
}
