import type { Command } from 'commander';
import { fold, type Proposal } from '#protocol';
import { describeProgress, describeProposal } from '#wording';
import { decide, propose, type DecideOptions } from '../confirmation.js';
import { connect, route } from '../hub.js';
import { dataCommand, type JsonOption } from '../options.js';
import { show, voice } from '../output.js';

export const FORCE = ['--force', 'take over a busy session too, cutting its turn short'] as const;

export function actionCommand(program: Command, usage: string, description: string): Command {
  return (
    dataCommand(program, usage, description)
      .option('-y, --yes', 'confirm without asking')
      .option('--no-wait', 'return once it is confirmed, without the result')
      // Left out, it means neither that nor the --wait that some commands have.
      .setOptionValue('wait', undefined)
  );
}

export function actionCommands(program: Command): void {
  actionCommand(program, 'interrupt <session>', 'end its current turn').action(
    (session: string, options: DecideOptions) =>
      propose(route`sessions/${session}/interrupt`, {}, options),
  );

  actionCommand(program, 'takeover <session>', 'move it into tmux, or resume it there')
    .option(...FORCE)
    .action((session: string, options: DecideOptions & { force?: boolean }) =>
      propose(route`sessions/${session}/takeover`, { force: options.force }, options),
    );

  actionCommand(program, 'exit <session>', 'end the agent, and nothing else').action(
    (session: string, options: DecideOptions) =>
      propose(route`sessions/${session}/exit`, {}, options),
  );

  actionCommand(
    program,
    'fix <code>',
    "send a failed check's output to its worker, and check again",
  ).action((code: string, options: DecideOptions) =>
    propose(route`proposals/${fold(code)}/fix`, {}, options),
  );

  dataCommand(program, 'pending', 'your proposals and waiting actions').action(
    async (options: JsonOption) => {
      const proposals = await connect().get<Proposal[]>('proposals');
      const describe = (proposal: Proposal): string =>
        proposal.state === 'pending'
          ? `${describeProposal(voice, proposal)}\nagentmesh confirm ${proposal.code}`
          : describeProgress(voice, proposal);
      await show(
        options,
        proposals,
        () => proposals.map(describe).join('\n\n') || voice.say('nothing-pending'),
      );
    },
  );

  actionCommand(program, 'confirm <code>', 'confirm a pending proposal of yours').action(
    async (code: string, options: DecideOptions) => {
      const hub = connect();
      await decide(hub, await hub.get<Proposal>(route`proposals/${fold(code)}`), {
        ...options,
        yes: true,
      });
    },
  );

  dataCommand(program, 'cancel <code>', 'drop a proposal, or withdraw a waiting action').action(
    async (code: string, options: JsonOption) => {
      const proposal = await connect().call<Proposal>(
        'POST',
        route`proposals/${fold(code)}/cancel`,
      );
      await show(options, proposal, () =>
        proposal.state === 'cancelled'
          ? voice.say('cancelled', proposal)
          : describeProgress(voice, proposal),
      );
    },
  );
}
