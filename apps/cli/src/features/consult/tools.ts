import { askSession } from '#features/consult';
import { quoted } from '#text';
import { required, tool } from '../../core/mcp-tool.js';
import { voice } from '../../core/output.js';

const { session, question } = askSession.input;

export const askSessionTool = tool({
  name: 'ask_session',
  description:
    'Have a read-only copy of a session answer a question, without disturbing it. This spends tokens, so read or search first.',
  intents: [askSession],
  input: { session: required(session), question },
  async run(hub, input, signal) {
    let [label, reply, isWhole] = ['', '', false];
    for await (const part of await hub.call(askSession, input, signal)) {
      if ('label' in part) ({ label } = part);
      if ('text' in part) reply += part.text;
      isWhole = 'usage' in part;
    }
    if (!isWhole) throw new Error('The hub hung up before the answer was complete.');
    return `${voice.say('consult-from', { label })}\n${quoted(reply)}`;
  },
});
