import type { Command } from 'commander';
import {
  describeWorktrees,
  listWorktrees,
  proposePrune,
  proposeWorktreeRemoval,
} from '#features/worktrees';
import { connect } from '../../core/hub.js';
import {
  actionCommand,
  dataCommand,
  HOST_OPTION,
  type ConfirmOptions,
} from '../../core/options.js';
import { remark, show, voice } from '../../core/output.js';
import { propose } from '../proposals/confirmation.js';

export function addCommands(program: Command): void {
  type Options = ConfirmOptions & { host?: string };

  const worktrees = program.command('worktrees').description('what `run --worktree` has made');
  dataCommand(worktrees, 'list', 'on every host, with why any must stay', true)
    .option(...HOST_OPTION)
    .action(async (options: Options) => {
      const found = await connect().call(listWorktrees, { host: options.host });
      if (options.json) for (const failure of found.failures) remark(voice.tell(failure));
      await show(options, found.worktrees, () => describeWorktrees(voice, found));
    });
  actionCommand(worktrees, 'remove <name>', 'remove one that is merged, clean and not in use')
    .option(...HOST_OPTION)
    .action((name: string, options: Options) =>
      propose(proposeWorktreeRemoval, { name, host: options.host }, options),
    );
  actionCommand(worktrees, 'prune', 'remove all that are')
    .option(...HOST_OPTION)
    .action((options: Options) => propose(proposePrune, { host: options.host }, options));
}
