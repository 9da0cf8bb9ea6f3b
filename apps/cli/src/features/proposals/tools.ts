import { getProposal } from '#features/proposals';
import { describeProgress } from '#wording';
import { tool } from '../../core/mcp-tool.js';
import { voice } from '../../core/output.js';

export const proposalStatusTool = tool({
  name: 'proposal_status',
  description: 'Whether a proposal was confirmed, and how it ended.',
  intents: [getProposal],
  input: { code: getProposal.input.id, wait: getProposal.input.wait },
  defaults: { wait: 0 },
  async run(hub, { code, wait }) {
    const proposal = await hub.call(getProposal, { id: code, wait });
    return proposal.state === 'confirmed'
      ? describeProgress(voice, proposal)
      : `Proposal ${proposal.code} is ${proposal.state}.`;
  },
});
