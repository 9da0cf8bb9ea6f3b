import { snippet } from '#text';
import { parseLine, type Line, type LineFile } from '../../shared/jsonl/line-file.js';
import { textOf } from '../../shared/messages/content.js';
import type { ParsedMessage } from '../../shared/jsonl/jsonl-transcript.js';
import { messagesIn, type ClaudeRecord } from './records.js';
import { INTERRUPTION } from './user-text.js';

/** The call is looked for among this many lines before the note. */
const LINES_SEARCHED = 100;
/** A person turns these down to talk on, and approving a plan with a fresh context is recorded the same way. */
const ASKS_PERSON = /^(exit_?plan_?mode|AskUserQuestion)$/i;

/** If the record notes that a denial ended the turn, this returns the call and what its result says. */
export function denialAt(file: LineFile, note: Line, record: ClaudeRecord): string | undefined {
  // A call that was stopped while it ran has the same note, but names the message that it cut.
  if (record.type !== 'user' || record.interruptedMessageId) return undefined;
  const said = textOf(record.message?.content);
  if (said !== `${INTERRUPTION} for tool use]`) return undefined;

  let result: ParsedMessage | undefined;
  let count = 0;
  for (const line of file.backward(note.offset)) {
    const messages = messagesIn(parseLine<ClaudeRecord>(line) ?? {});
    result ??= messages.findLast(({ resultOf }) => resultOf !== undefined);
    const denied = result && messages.find(({ call }) => call?.id === result!.resultOf);
    if (denied && result) return describe(denied, result);
    if (++count === LINES_SEARCHED) break;
  }
  return said;
}

function describe({ call, text }: ParsedMessage, result: ParsedMessage): string | undefined {
  if (ASKS_PERSON.test(call!.name) || result.text.includes(INTERRUPTION)) return undefined;
  // What follows the first sentence is meant for the model.
  const [verdict] = result.text.split(/(?<=\.) /, 1);
  return snippet(`${snippet(verdict!, 100)} (${snippet(text.split('\n', 1)[0]!, 80)})`);
}
