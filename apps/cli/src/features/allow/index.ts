import type { Command } from 'commander';
import { approveAlways, minutesIn, proposeRule } from '#features/allow';
import { actionCommand, dataCommand, type ConfirmOptions } from '../../core/options.js';
import { propose } from '../proposals/confirmation.js';
import { settle } from '../requests/index.js';

export function addCommands(program: Command): void {
  dataCommand(
    program,
    'always <code>',
    'allow it, and for an hour all that its rule covers',
  ).action((code: string, options: ConfirmOptions) => settle(approveAlways, { code }, options));

  // The rule is one argument, since the shell would turn an unquoted `*` into file names.
  actionCommand(program, 'allow <session> <rule>', "approve edits, a tool or 'npm test *' unasked")
    .option('--for <time>', 'how long, up to 12h (default: 1h)')
    .action((session: string, rule: string, options: ConfirmOptions & { for?: string }) =>
      propose(proposeRule, { session, rule, minutes: minutesIn(options.for) }, options),
    );
}
