import { Refusal } from '#phrases';
import type { Message, MessagePage } from '#protocol';
import { clip } from '#text';

const TOOL_CHARS = 2000;
const PROSE_CHARS = 70_000;
/** Past this much text in one page, further messages are cut as short as tool output. */
const PAGE_CHARS = 1_000_000;

/** Cuts each message of one page to fit. Give it the ones that matter most first. */
export function pageFitter(): (message: Message) => Message {
  let chars = 0;
  return (message) => {
    const { role, text } = message;
    const most = role === 'tool' || chars > PAGE_CHARS ? TOOL_CHARS : PROSE_CHARS;
    chars += Math.min(text.length, most);
    return text.length <= most
      ? message
      : { ...message, text: clip(text, most), length: text.length };
  };
}

/** Returns the page that starts at a message, given the records from that message's own onward. */
export function pageFrom(
  records: Iterable<Message[]>,
  id: string,
  count: number,
  cursor: string,
): MessagePage {
  const fit = pageFitter();
  const messages: Message[] = [];
  for (const record of records) {
    const start = messages.length > 0 ? 0 : record.findIndex((message) => message.id === id);
    if (start < 0) break;
    messages.push(...record.slice(start, start + count - messages.length).map(fit));
    if (messages.length === count) break;
  }
  if (messages.length === 0) throw new Refusal('message-unknown', { id });
  return { messages, earlier: true, cursor, continues: false };
}
