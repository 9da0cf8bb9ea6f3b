import { proposeSend } from '#features/send';
import { proposalTool, required } from '../../core/mcp-tool.js';

const { session, text } = proposeSend.input;

export const proposeSendTool = proposalTool({
  name: 'propose_send',
  description: 'Propose typing a message into a session.',
  intents: [proposeSend],
  input: { session: required(session), text },
  run: (hub, input) => hub.call(proposeSend, input),
});
