import { setTimeout as delay } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import type { ChatMessage } from '#protocol';
import { snippet } from '#text';
import type { Caller } from '../access/caller.js';
import type { Principal } from '../access/tokens.service.js';
import { Conversations } from '../conversations/conversations.service.js';
import { Directory } from '../fleet/directory.service.js';
import { log } from '../log.js';
import { isTarget, tidy } from '../messenger/arguments.js';
import { Messenger } from '../messenger/messenger.service.js';
import { chatOf, Outbox } from '../notify/outbox.service.js';
import { Announcements } from './announcements.service.js';
import { ChatLog } from './chat-log.service.js';
import { Commands } from './commands.service.js';
import { Confirmations } from './confirmations.service.js';
import { Delivery, type Batch } from './delivery.service.js';
import { openEnvelope } from '../gate/envelope.js';
import { Gate, type Admission, type Admitted } from '../gate/gate.service.js';
import { quotedSession } from '../gate/quoted-session.js';
import { ReplyWriter } from './reply-writer.js';
import { RoutedExchanges } from './routed-exchanges.service.js';
import { SentMessages } from '../gate/sent-messages.service.js';
import { QuoteTranslations } from './quote-translations.service.js';
import { untilOver, type Exchange } from './exchange.js';
import { Translator } from './translator.service.js';

/** cc-connect queues a chat's messages behind a running exchange, so none may take ten seconds. */
const TURN_MS = 8000;
const WRAP_UP_MS = 300;
/** This is outside the grammar, so that the model cannot bring private notices into a group. */
const SHOW_NOTICES = /^\/?(notices|通知)$/;

export interface ChatClient {
  /** `console`, `cli` or `http`. */
  readonly surface: string;
  write(text: string): void;
  /** Fires if the client leaves before the reply is complete. */
  readonly left: AbortSignal;
}

/** One exchange of conversation, from the gate to the reply. */
@Injectable()
export class Exchanges {
  private readonly running = new Map<string, AbortController>();

  constructor(
    private readonly gate: Gate,
    private readonly translator: Translator,
    private readonly messenger: Messenger,
    private readonly commands: Commands,
    private readonly routed: RoutedExchanges,
    private readonly translations: QuoteTranslations,
    private readonly confirmations: Confirmations,
    private readonly delivery: Delivery,
    private readonly announcements: Announcements,
    private readonly conversations: Conversations,
    private readonly directory: Directory,
    private readonly outbox: Outbox,
    private readonly chatLog: ChatLog,
    private readonly sent: SentMessages,
  ) {}

  async take(principal: Principal, message: ChatMessage, client: ChatClient): Promise<void> {
    const admission = this.admit(principal, message);
    if (!admission) return;
    if (!('admitted' in admission)) {
      const answer = this.translator
        .atTheDoor(openEnvelope(message.text).words)
        .tell(admission.reply);
      return client.write(answer);
    }
    const speaker = admission.admitted.caller;
    const caller = { ...speaker, tokenId: principal.tokenId, source: sourceOf(speaker, client) };
    const admitted = { ...admission.admitted, caller };
    await this.delivery.during(caller, () => this.converse(admitted, client));
  }

  private admit(principal: Principal, message: ChatMessage): Admission {
    try {
      return this.gate.admit(principal, message);
    } catch (error) {
      if (error instanceof Refusal) return { reply: error.reason };
      throw error;
    }
  }

  private async converse(admitted: Admitted, client: ChatClient): Promise<void> {
    const quoted = quotedSession(admitted.quote, (name) => !!this.directory.host(name));
    const caller = { ...admitted.caller, quoted };
    const voice = this.translator.answering(caller, admitted.words);
    let whole = '';
    const out = new ReplyWriter(caller, (text) => {
      whole += text;
      client.write(text);
    });
    const { offered } = this.conversations.of(caller);
    // In a busy group chat, this is how a reply is matched with its message.
    if (caller.chat?.platform && admitted.gate.quote_message && admitted.words)
      out.write(`↩ ${snippet(admitted.words, 40)}`);

    const { signal, end } = this.begin(caller, client.left);
    const exchange = { ...admitted, caller, voice, signal, left: client.left, out };
    this.chatLog.add(caller, 'person', admitted.words);
    const answering = this.answer(exchange).catch((error: unknown) => {
      if (!(error instanceof Refusal)) log.failure('A chat exchange', error);
      return voice.tell(Refusal.reasonFor(error));
    });
    let notices: Batch | undefined;
    let isComplete = false;
    try {
      // What watches the signal wraps up at once. What cannot, such as a slow model, is left behind.
      const reply =
        (await untilOver(exchange, answering)) ??
        (await Promise.race([answering, delay(WRAP_UP_MS)]));
      const isOffer = ![offered, undefined].includes(this.conversations.of(caller).offered);
      if (!client.left.aborted) {
        notices = this.delivery.next(caller, asksForNotices(exchange) ? 'show' : 'if-private');
        await this.close(exchange, reply ?? voice.say('still-working'), notices, isOffer);
      }
      isComplete = !client.left.aborted;
      if (isOffer && isComplete) this.confirmations.noteShown(caller);
      if (reply === undefined) this.finishLater(exchange, answering);
    } finally {
      end();
      const written = out.end();
      notices?.settle(isComplete);
      this.chatLog.add(caller, 'hub', written);
      if (caller.chat?.platform) this.sent.add(whole);
    }
  }

  private finishLater({ caller, voice, words, out }: Exchange, answering: Promise<string>): void {
    const keep = (reply: string): void => {
      out.write(reply);
      const text = `${voice.say('late-reply', { words: snippet(words, 40) })}\n${out.written}`;
      const hosts = this.directory
        .hostsOf(caller.person)
        .map(({ name }) => name)
        .filter((name) => text.includes(name));
      this.outbox.add(chatOf(caller), { phrases: [], text, hosts });
    };
    answering.then(keep).catch((error: unknown) => log.failure('Keeping a late reply', error));
  }

  /** Puts around the reply what else the person should hear. */
  private async close(
    exchange: Exchange,
    reply: string,
    notices: Batch | undefined,
    isOffer: boolean,
  ): Promise<void> {
    const { caller, voice, out, signal } = exchange;
    out.write(notices?.text ?? (asksForNotices(exchange) ? voice.say('no-notices') : ''));
    if (!isOffer) out.write(reply);
    out.write(await this.translations.after(caller, voice, out.written, signal));
    out.write(this.announcements.remind(exchange, out.written));
    // A proposal's question is the last thing that the person reads, so "yes" can mean only that.
    if (isOffer) out.write(reply);
  }

  /** An exchange in an IM ends on time. Elsewhere it may go on until the person writes again. */
  private begin(caller: Caller, left: AbortSignal): { signal: AbortSignal; end: () => void } {
    const key = `${caller.person.id} ${caller.via}`;
    const over = new AbortController();
    const abort = (): void => over.abort();
    this.running.get(key)?.abort();
    this.running.set(key, over);
    left.addEventListener('abort', abort);
    const timer = caller.chat?.platform ? setTimeout(abort, TURN_MS) : undefined;
    const end = (): void => {
      clearTimeout(timer);
      if (this.running.get(key) === over) this.running.delete(key);
    };
    return { signal: over.signal, end };
  }

  private async answer(exchange: Exchange): Promise<string> {
    const { caller, decision, words, quote } = exchange;
    if (exchange.hasAttachment) throw new Refusal('no-attachments');
    if (asksForNotices(exchange)) return '';
    const command = decision ? undefined : this.messenger.parse(caller, words || 'help');
    // Words that may be somebody else's, or only the end of the person's, can read and propose.
    if (quote?.isDelimited === false) {
      const isHarmless = command
        ? command.effect !== 'immediate'
        : !decision && this.messenger.hasModel;
      if (!isHarmless) throw new Refusal('quote-unclear');
    }
    if (decision) return this.commands.decide(exchange, decision);
    if (!command) return this.routed.answer(exchange);
    try {
      const reply = await this.commands.run(exchange, command);
      this.messenger.remember(caller, words);
      return reply;
    } catch (error) {
      // "read it" parses, but "it" was never meant as a name. `@api` and `box2:api` were.
      const { key, values } = Refusal.reasonFor(error);
      const wasAWord = key === 'session-unknown' && !isTarget(String(values?.reference));
      if (wasAWord && this.messenger.hasModel) return this.routed.answer(exchange);
      throw error;
    }
  }
}

/** A person's own client can write in any of their conversations, so its name is no evidence. */
function sourceOf({ via, chat, delegated }: Caller, { surface }: ChatClient): string {
  const isOwnConversation = surface !== 'console' && /^(terminal$|acp:)/.test(via);
  return chat?.platform || delegated || isOwnConversation ? via : surface;
}

function asksForNotices({ caller, words, quote, hasAttachment }: Exchange): boolean {
  const isOwnWord = !caller.delegated && !hasAttachment && quote?.isDelimited !== false;
  return isOwnWord && SHOW_NOTICES.test(tidy(words));
}
