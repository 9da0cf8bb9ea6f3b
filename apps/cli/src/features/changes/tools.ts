import { describeChanges, getChanges } from '#features/changes';
import { required, shortened, tool } from '../../core/mcp-tool.js';
import { voice } from '../../core/output.js';

const FILES_SHOWN = 200;
const { session, file } = getChanges.input;

export const sessionChangesTool = tool({
  name: 'session_changes',
  description: "The uncommitted changes in a session's working tree.",
  intents: [getChanges],
  input: { session: required(session), file },
  run: async (hub, query) =>
    shortened(describeChanges(voice, await hub.call(getChanges, query), FILES_SHOWN)),
});
