import { listSessions } from '#features/sessions';
import { describeSession, withId } from '#wording';
import { tool } from '../../core/mcp-tool.js';
import { voice } from '../../core/output.js';

const { host, status, project, all, limit } = listSessions.input;

export const listSessionsTool = tool({
  name: 'list_sessions',
  description: 'Live and recent sessions on every machine, those that need a person first.',
  intents: [listSessions],
  input: { host, status, project, all, limit: { ...limit, max: 100 } },
  defaults: { limit: 30 },
  async run(hub, filter) {
    const { items } = await hub.call(listSessions, filter);
    const entries = items.map((each) => describeSession(voice, withId(each)).join('\n'));
    return entries.join('\n\n') || 'No session matches.';
  },
});
