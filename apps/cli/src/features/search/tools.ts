import { describeHit, searchSessions } from '#features/search';
import { describeGaps, withId } from '#wording';
import { tool } from '../../core/mcp-tool.js';
import { voice } from '../../core/output.js';

const { text, host, limit } = searchSessions.input;

export const searchSessionsTool = tool({
  name: 'search_sessions',
  description:
    "Full-text search of every session's prompts, replies and edited files' names. One message must have all the words, so use few.",
  intents: [searchSessions],
  input: { text, host, limit: { ...limit, max: 50, about: 'How many sessions.' } },
  defaults: { limit: 10 },
  async run(hub, query) {
    const { hits, gaps } = await hub.call(searchSessions, query);
    const entries = hits.map(
      (hit) => describeHit(voice, withId(hit)) + (hit.message ? `\nmessage ${hit.message}` : ''),
    );
    return `${entries.join('\n\n') || voice.say('search-none')}\n\n${describeGaps(voice, gaps)}`.trim();
  },
});
