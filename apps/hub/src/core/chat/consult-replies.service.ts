import { Injectable } from '@nestjs/common';
import { consultFooter, type Consult } from '#features/consult';
import { phrase, Refusal } from '#phrases';
import type { Phrase } from '#protocol';
import { QuoteStream } from '#text';
import { Conversations } from '../conversations/conversations.service.js';
import { log } from '../log.js';
import { chatOf, Outbox } from '../notify/outbox.service.js';
import { untilOver, type Exchange } from './exchange.js';

/** Streams a consult's answer while the exchange lasts, and sends what is left through the outbox. */
@Injectable()
export class ConsultReplies {
  constructor(
    private readonly outbox: Outbox,
    private readonly conversations: Conversations,
  ) {}

  async stream(exchange: Exchange, consult: Consult, question: string): Promise<string> {
    const { caller, voice, out } = exchange;
    const { id, host, handle: label } = consult.session;
    const quote = new QuoteStream();
    let isInTurn = true;
    let answer = '';
    let held = '';

    out.write(`${voice.say('consult-from', { label })}\n`);
    const answered = (async (): Promise<Phrase[]> => {
      for await (const text of consult.text) {
        answer += text;
        held += text;
        if (!isInTurn) continue;
        const { shown, rest } = quote.take(held);
        held = rest;
        out.append(shown);
      }
      const result = await consult.result;
      this.conversations.shown(caller).advice = { session: id, question, answer };
      return [...consultFooter(result), phrase('how-to-apply')];
    })().catch((error: unknown) => [Refusal.reasonFor(error)]);

    const closing = await untilOver(exchange, answered);
    if (closing) {
      out.append(quote.finish(held));
      return voice.tell(...closing);
    }
    if (exchange.left.aborted) consult.stop();
    isInTurn = false;
    const phrases = [phrase(quote.hasShown ? 'consult-continues' : 'consult-from', { label })];
    answered
      .then((late) =>
        this.outbox.add(chatOf(caller), { phrases, quote: held, closing: late, hosts: [host] }),
      )
      .catch((error: unknown) => log.failure('Keeping an answer', error));
    return voice.say('consult-later');
  }
}
