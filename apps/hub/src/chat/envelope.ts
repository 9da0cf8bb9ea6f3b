// What cc-connect wraps around a person's words.

export interface Sender {
  readonly platform: string;
  readonly id: string;
  readonly chat: string;
}

export interface Quote {
  readonly text: string;
  /** False when the quote could also end at an earlier line, and the person's words begin there. */
  readonly isDelimited: boolean;
}

export interface Envelope {
  readonly sender?: Sender;
  readonly quote?: Quote;
  readonly words: string;
  readonly hasAttachment: boolean;
}

/** The display name is the sender's to choose, so the id is read before it and the rest after it. */
const HEADER =
  /^\[cc-connect sender_id=(\S+)(?: sender_name="[^\n]*")? platform=([\w-]+) chat_id=(\S*)\](?:\n|$)/;
const ATTACHMENT =
  /(^|\n)\((Files saved locally, please read them|Image files saved locally): .*\)\s*$/;

/** How a quote opens, and what can stand between it and the person's words, likeliest first. */
const QUOTES: [opening: RegExp, separators: string[]][] = [
  [/^引用: "/, ['"\n\n', '"\n']],
  [/^\[Quoted message from .*\]:/, ['\n\n\n', '\n\n']],
  [/^--- Reply chain \(/, ['\n---\n\n']],
  [/^\[Reply to .*\]: /, ['\n']],
];

/** Only the first line can be the header: one that a person types arrives on the second. */
export function openEnvelope(message: string): Envelope {
  const text = message.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
  const [header = '', id, platform, chat] = HEADER.exec(text) ?? [];
  const body = text.slice(header.length).trim();
  return {
    sender: id && platform ? { id, platform: platform.toLowerCase(), chat: chat ?? '' } : undefined,
    hasAttachment: ATTACHMENT.test(body),
    ...splitQuote(body),
  };
}

/** Splits at the last separator, so that nothing quoted is ever taken for the person's words. */
function splitQuote(body: string): { quote?: Quote; words: string } {
  const separators = QUOTES.find(([opening]) => opening.test(body))?.[1];
  if (!separators) return { words: body };
  const separator = separators.find((each) => body.includes(each));
  if (!separator) return { quote: { text: body, isDelimited: true }, words: '' };
  const at = body.lastIndexOf(separator);
  return {
    quote: { text: body.slice(0, at), isDelimited: body.indexOf(separator) === at },
    words: body.slice(at + separator.length).trim(),
  };
}
