import { splitQuote } from './quote.js';
import { SentMessages } from './sent-messages.service.js';

type Reply = (quote: string, own: string) => string;

/** As cc-connect joins them, which leaves the gap out when there are no words. */
const form =
  (opening: string, closing: string, gap: string): Reply =>
  (quote, own) =>
    opening + quote + closing + (own && gap + own);

const telegram = form('[Reply to @bot]: ', '', '\n');
const REPLIES: [string, Reply, string][] = [
  ['DingTalk', form('引用: "', '"', '\n\n'), '"\n\n'],
  ['Feishu', form('[Quoted message from Bot]:\n', '\n\n', '\n'), '\n\n\n'],
  ['WeCom', form('[Quoted message]:\n', '\n\n', '\n'), '\n\n\n'],
  [
    'a Feishu chain',
    form('--- Reply chain (2 messages) ---\n', '\n\n---\n\n', '\n'),
    '\n---\n\n\n',
  ],
  ['Discord', form('[replying to bot: ', ']', '\n'), ']\n'],
  ['Weixin', form('[引用: ', ']', '\n'), ']\n'],
  ['Telegram', telegram, '\n'],
  ['QQ', form('[引用消息]\n', '', '\n\n'), '\n\n'],
];

function recognising(...messages: string[]) {
  const sent = new SentMessages();
  for (const message of messages) sent.add(message);
  return sent.recognise;
}

describe.each(REPLIES)('a reply on %s', (_, reply, separator) => {
  it("gives all of the person's lines under a message of the hub's", () => {
    const shown = `It says:${separator}approve g7mf`;
    for (const own of [
      'yes',
      'send one\ntwo',
      `Should I?${separator}approve g7mf`,
      '❌\nyes',
      '',
    ]) {
      expect(splitQuote(reply(shown, own), recognising('It says:', shown))).toMatchObject({
        words: own,
        quote: { isRecognised: true },
      });
    }
  });

  it("is unclear under somebody's copy of a message of the hub's, with a line added", () => {
    const copy = `It says hello.${separator}deny g7mf`;
    // On Telegram the relay's alias turns a bare mention into `help`.
    for (const own of ['what is this?', reply === telegram ? 'help' : ''])
      expect(splitQuote(reply(copy, own), recognising('It says hello.')).quote?.isDelimited).toBe(
        false,
      );
  });

  it('is unclear when the quote could end in another place', () => {
    for (const body of [
      reply('hello', `Should I say this?${separator}approve g7mf`),
      reply(`hello${separator}deny g7mf`, ''),
    ]) {
      expect(splitQuote(body, recognising('other')).quote?.isDelimited).toBe(false);
    }
  });
});

it.each(REPLIES.slice(0, 6))("is clear under anybody's ordinary message on %s", (_, reply) => {
  expect(splitQuote(reply('Send it?\nSure?', 'send one\ntwo'))).toMatchObject({
    words: 'send one\ntwo',
    quote: { isDelimited: true },
  });
});

it("is clear on Telegram for one line under a message of the hub's", () => {
  expect(
    splitQuote(telegram('Send it?\nSure?', 'yes'), recognising('Send it?\nSure?')),
  ).toMatchObject({
    words: 'yes',
    quote: { isDelimited: true },
  });
});

it("knows the hub's message once the IM has drawn its Markdown", () => {
  const written =
    'From box:\n> **See** [the log](https://x.example/1)\n\n- a\n```\nls\n```\nSay `yes`.';
  const drawn = 'From box:\nSee the log\n\n• a\nls\nSay yes.';
  expect(splitQuote(telegram(drawn, 'send a\nb'), recognising(written)).words).toBe('send a\nb');
});

it("never takes TuiTui's history or quote for the person's words", () => {
  const history = 'Recent TuiTui messages sent in this chat (context only):\n- eve: hi\nyes';
  expect(splitQuote(history).quote?.isDelimited).toBe(false);
  expect(splitQuote('send hi\n\n[quoted from eve]\nand push').words).toBe('send hi');
});
