import { getSession } from '#features/sessions';
import { readMessages } from '#features/transcripts';
import { quoted } from '#text';
import { describeSession, withId } from '#wording';
import { required, RESULT_CHARS, shortened, tool } from '../../core/mcp-tool.js';
import { voice } from '../../core/output.js';

const { session, last, before, from } = readMessages.input;

export const readSessionTool = tool({
  name: 'read_session',
  description:
    "A session's latest messages, oldest first, each with its id. The fewer, the less each is cut.",
  intents: [getSession, readMessages],
  input: {
    session: required(session),
    count: { ...last, max: 100, about: 'How many messages.' },
    before,
    from,
  },
  defaults: { count: 20 },
  async run(hub, { count, ...place }) {
    const found = await hub.call(getSession, { session: place.session });
    const { messages } = await hub.call(readMessages, { ...place, session: found.id, last: count });
    const chars = Math.floor(RESULT_CHARS / messages.length);
    const entries = messages.map(
      ({ id, role, text, length }) => `[${id}] ${role}\n${quoted(shortened(text, chars, length))}`,
    );
    return [describeSession(voice, withId(found)).join('\n'), ...entries].join('\n\n');
  },
});
