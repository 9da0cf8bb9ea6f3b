import type { Command } from 'commander';
import { dismissCheck, proposeFix } from '#features/checks';
import { fold } from '#protocol';
import { labelOf } from '#wording';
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
  actionCommand(
    program,
    'fix <code>',
    "send a failed check's output to its worker, and check again",
  ).action((code: string, options: ConfirmOptions) =>
    propose(proposeFix, { code: fold(code) }, options),
  );
  dataCommand(program, 'dismiss <session>', 'stop showing its failed check').action(
    async (reference: string, options: JsonOption) => {
      const session = await connect().call(dismissCheck, { session: reference });
      await show(options, session, () => voice.say('check-dismissed', { label: labelOf(session) }));
    },
  );
}
