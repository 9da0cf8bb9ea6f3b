import type { ConsultEvent, Consulting } from '../../contract/index.js';
import { valueOf, wordsOf } from '../../shared/launching/command-line.js';
import { textOf } from '../../shared/messages/content.js';
import { usageIn } from './archive.js';
import { commandLineOf, OF_THE_MODEL } from './launching.js';
import { earlyEnd, objectIn } from './records.js';

const BARE = [
  ['--mode', 'json', '--offline', '--no-tools', '--no-extensions'],
  ['--no-skills', '--no-prompt-templates', '--no-context-files'],
].flat();
const TOO_LONG = /too (long|large)|context.(length|window|size)|maximum (context|prompt)/i;

function readFork(line: string): ConsultEvent | undefined {
  const event = objectIn(JSON.parse(line));
  const update = objectIn(event.assistantMessageEvent);
  if (update.type === 'text_delta') return { text: textOf(update.delta) };
  if (event.type === 'compaction_end' && event.result) return { isSummarised: true };
  const message = objectIn(event.message);
  if (event.type !== 'message_end' || message.role !== 'assistant') return undefined;
  const [end] = earlyEnd(message);
  if (end) return { error: end.text, isTooLong: TOO_LONG.test(end.text) };
  return { usage: usageIn(message) };
}

export const consulting: Consulting = {
  fork({ session, prompt, transcript, original, excerpt, scratchFolder }) {
    const { command, flags } = commandLineOf(session.localId, original);
    // A key must go only to the provider that it was given for, which the session may have left.
    const model =
      session.model && !valueOf(flags, '--api-key')
        ? ['--model', session.model]
        : wordsOf(flags, (name) => OF_THE_MODEL.has(name));
    const history = transcript && excerpt === undefined ? ['--fork', transcript.path] : [];
    const folder = scratchFolder();
    return {
      command,
      args: [...BARE, '--session-dir', folder, ...history, ...model],
      input: prompt,
      // In the session's directory it would count as an unmatched worker, and lock the sessions there.
      cwd: folder,
    };
  },
  read: readFork,
};
