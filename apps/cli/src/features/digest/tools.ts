import { describeDigest, getDigest } from '#features/digest';
import { shortened, tool } from '../../core/mcp-tool.js';
import { voice } from '../../core/output.js';

export const digestTool = tool({
  name: 'digest',
  description: 'What waits, what failed and what finished lately, on each machine.',
  intents: [getDigest],
  input: { hours: { ...getDigest.input.minutes, max: 720, about: 'How far back.' } },
  defaults: { hours: 24 },
  run: async (hub, { hours }) =>
    shortened(describeDigest(voice, await hub.call(getDigest, { minutes: hours * 60 }), 40)),
});
