import { Injectable } from '@nestjs/common';
import type { Consult, Phrase } from '#protocol';
import { consultFooter, phrase, QuoteStream, Refusal } from '#text';
import { log } from '../log.js';
import { Outbox } from '../notify/outbox.service.js';
import type { Turn } from './turn.js';

/** Streams a consult's answer while the turn lasts, and sends what is left through the outbox. */
@Injectable()
export class ConsultReplies {
  constructor(private readonly outbox: Outbox) {}

  async stream(turn: Turn, consult: Consult): Promise<string> {
    const { voice, signal, left } = turn;
    const label = consult.session.handle;
    const quote = new QuoteStream();
    let isInTurn = true;
    let held = '';

    turn.write(`${voice.say('consult-from', { label })}\n`);
    const answered = (async (): Promise<Phrase[]> => {
      for await (const text of consult.text) {
        held += text;
        if (!isInTurn) continue;
        const { shown, rest } = quote.take(held);
        held = rest;
        turn.append(shown);
      }
      return consult.result.then(consultFooter, (error: unknown) => [Refusal.reasonFor(error)]);
    })();

    const turnOver = new Promise<undefined>((resolve) =>
      signal.addEventListener('abort', () => resolve(undefined)),
    );
    const closing = await Promise.race([answered, turnOver]);
    if (closing) {
      turn.append(quote.finish(held));
      return voice.tell(...closing);
    }
    if (left.aborted) consult.stop();
    isInTurn = false;
    const address = { personId: turn.caller.person.id, conversation: turn.caller.via };
    const phrases = [phrase(quote.hasShown ? 'consult-continues' : 'consult-from', { label })];
    void answered.then((late) =>
      log.guard('Keeping an answer', () =>
        this.outbox.add(address, {
          phrases,
          quote: held,
          closing: late,
          host: consult.session.host,
        }),
      ),
    );
    return voice.say('consult-later');
  }
}
