// cc-connect puts a quoted message and the person's words into one text, with no escaping.

export interface Quote {
  readonly text: string;
  /** It is false when the quote could end elsewhere, so that the words are only a guess. */
  readonly isDelimited: boolean;
  /**
   * Whether it was ended where a message of the hub's ends. In a group that is still a guess, since
   * anybody can post a copy of such a message with more lines under it.
   */
  readonly isRecognised?: boolean;
  /** It holds several messages, of which the last is replied to. Where that begins may be unclear. */
  readonly chain?: { readonly last?: string };
}

/** Given lengths in rising order, it finds the greatest at which the text is a message of the hub's. */
export type Recognise = (text: string, lengths: number[]) => number | undefined;

/**
 * A quote stands between `opening` and `closing`. The `gap` follows only if there are words, and with
 * `hasWords` there always are, since the relay has cc-connect put `help` for an empty message.
 */
const FORMS: [opening: RegExp, closing: string, gap: string, hasWords?: boolean][] = [
  [/^引用: "/, '"', '\n\n'], // DingTalk
  [/^\[Quoted message( from .*)?\]:\n/, '\n\n', '\n'], // Feishu, WeCom
  [/^--- Reply chain \(.*\n/, '\n---\n\n', '\n'], // Feishu
  [/^\[Reply to .*?\]: /, '', '\n', true], // Telegram
  [/^\[replying to .*?: /, ']', '\n'], // Discord
  [/^\[引用: /, ']', '\n'], // Weixin
  [/^\[引用消息\]\n/, '', '\n\n'], // QQ
  [/^Recent TuiTui messages .*:\n/, '', '\n'],
];
const CHAIN_LENGTH = /^--- Reply chain \((\d+) /;
const CHAIN_HEADING = /^\[\d+\] .* \((?:user|assistant)\):\n/m;
/** TuiTui puts the quote after the words. */
const TRAILING = /(?:^|\n)\[quoted from .*\]\n/;

/** The body must be as it came, since white space at its end can show that no words follow. */
export function splitQuote(body: string, recognise?: Recognise): { quote?: Quote; words: string } {
  const form = FORMS.find(([opening]) => opening.test(body));
  if (!form) return splitTrailing(body);
  const [opening, closing, gap, hasWords] = form;
  const rest = body.replace(opening, '');
  const wordsAfter = (end: number): string => rest.slice(end + closing.length).trim();

  const ends = endsBeforeWords(rest, closing + gap);
  // A reply can hold nothing but a mention of the bot, which cc-connect takes out.
  const possible = rest.endsWith(closing) ? [...ends, rest.length - closing.length] : ends;
  const recognised = recognise?.(rest, possible);
  const end = recognised ?? ends.at(-1) ?? possible[0] ?? rest.length;
  const isRecognised = recognised !== undefined;
  // Whatever stands above it, the text after the last possible end is the person's own.
  const isLast = end === possible.at(-1) || (!!hasWords && end === ends.at(-1));
  const isDelimited = possible.length === 1 || (isRecognised && isLast);
  const text = rest.slice(0, end);
  return {
    quote: { text, isDelimited, isRecognised, chain: chainIn(body, text) },
    words: wordsAfter(end),
  };
}

function chainIn(body: string, quoted: string): Quote['chain'] {
  const [, length] = CHAIN_LENGTH.exec(body) ?? [];
  if (!length) return undefined;
  const [, ...messages] = quoted.split(CHAIN_HEADING);
  // A message can itself hold a line that reads like a heading.
  return { last: messages.length === Number(length) ? messages.at(-1) : undefined };
}

function endsBeforeWords(text: string, separator: string): number[] {
  const ends: number[] = [];
  for (let at = text.indexOf(separator); at >= 0; at = text.indexOf(separator, at + 1)) {
    // Of the separators in one run of blank lines, only the last counts.
    if (text[at + separator.length] !== '\n' || separator.trim()) ends.push(at);
  }
  return ends;
}

function splitTrailing(body: string): { quote?: Quote; words: string } {
  const [words = '', ...quoted] = body.split(TRAILING);
  const quote = { text: quoted.join('\n'), isDelimited: quoted.length === 1 };
  return { quote: quoted.length > 0 ? quote : undefined, words: words.trim() };
}
