import type { Command } from 'commander';
import { proposeExit, proposeInterrupt, proposeTakeover } from '#features/control';
import type { ToolLoader } from '../../core/feature.js';
import { actionCommand, type ConfirmOptions } from '../../core/options.js';
import { propose } from '../proposals/confirmation.js';

export const FORCE_OPTION = [
  '--force',
  'take over a busy session too, cutting its turn short',
] as const;

export const loadTools: ToolLoader = () => import('./tools.js');

export function addCommands(program: Command): void {
  actionCommand(program, 'interrupt <session>', 'end its current turn').action(
    (session: string, options: ConfirmOptions) => propose(proposeInterrupt, { session }, options),
  );

  actionCommand(program, 'takeover <session>', 'move it into tmux, or resume it there')
    .option(...FORCE_OPTION)
    .action((session: string, options: ConfirmOptions & { force?: boolean }) =>
      propose(proposeTakeover, { session, force: options.force }, options),
    );

  actionCommand(program, 'exit <session>', 'end the agent, and nothing else').action(
    (session: string, options: ConfirmOptions) => propose(proposeExit, { session }, options),
  );
}
