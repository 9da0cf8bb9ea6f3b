import { proposeExit, proposeInterrupt, proposeTakeover } from '#features/control';
import { field } from '#protocol';
import { proposalTool, required } from '../../core/mcp-tool.js';

const CONTROLS = { interrupt: proposeInterrupt, exit: proposeExit, takeover: proposeTakeover };

export const proposeControlTool = proposalTool({
  name: 'propose_control',
  description:
    "Propose ending a session's turn (interrupt), ending its agent (exit), or moving it into tmux (takeover).",
  intents: Object.values(CONTROLS),
  input: {
    session: required(proposeInterrupt.input.session),
    action: field.choice(Object.keys(CONTROLS) as (keyof typeof CONTROLS)[]),
  },
  run: (hub, { session, action }) => hub.call(CONTROLS[action], { session }),
});
