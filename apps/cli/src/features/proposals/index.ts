import type { Command } from 'commander';
import { cancelProposal, getProposal, listPending } from '#features/proposals';
import { fold, type Proposal } from '#protocol';
import { describeProgress, describeProposal } from '#wording';
import type { ToolLoader } from '../../core/feature.js';
import { connect } from '../../core/hub.js';
import {
  actionCommand,
  dataCommand,
  type ConfirmOptions,
  type JsonOption,
} from '../../core/options.js';
import { show, voice } from '../../core/output.js';
import { decide } from './confirmation.js';

export const loadTools: ToolLoader = () => import('./tools.js');

export function addCommands(program: Command): void {
  dataCommand(program, 'pending', 'your proposals and waiting actions').action(
    async (options: JsonOption) => {
      const proposals = await connect().call(listPending);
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
    async (code: string, options: ConfirmOptions) => {
      const hub = connect();
      await decide(hub, await hub.call(getProposal, { id: fold(code) }), {
        ...options,
        yes: true,
      });
    },
  );

  dataCommand(program, 'cancel <code>', 'drop a proposal, or withdraw a waiting action').action(
    async (code: string, options: JsonOption) => {
      const proposal = await connect().call(cancelProposal, { id: fold(code) });
      await show(options, proposal, () =>
        proposal.state === 'cancelled'
          ? voice.say('cancelled', proposal)
          : describeProgress(voice, proposal),
      );
    },
  );
}
