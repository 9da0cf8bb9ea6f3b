import { proposeRun } from '#features/run';
import { proposalTool, required } from '../../core/mcp-tool.js';

const { host, directory, prompt, agent } = proposeRun.input;

export const proposeRunTool = proposalTool({
  name: 'propose_run',
  description: 'Propose starting a new session.',
  intents: [proposeRun],
  input: { host: required(host), directory: required(directory), prompt, agent },
  run: (hub, input) => hub.call(proposeRun, input),
});
