import { setTimeout as delay } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { ChatTurn } from '#protocol';
import { Refusal, snippet } from '#text';
import type { Caller } from '../access/caller.js';
import type { Principal } from '../access/tokens.service.js';
import { Conversations } from '../conductor/conversations.service.js';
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
import { openEnvelope } from './envelope.js';
import { Gate, type Admission } from './gate.service.js';
import { quotedSession } from './quoted-session.js';
import { ReplyWriter } from './reply-writer.js';
import { RoutedTurns } from './routed-turns.service.js';
import { SentMessages } from './sent-messages.service.js';
import { Translations } from './translations.service.js';
import { untilOver, type Admitted, type Turn } from './turn.js';
import { Voices } from './voices.service.js';

/** cc-connect queues a chat's messages behind a running turn, so none may take ten seconds. */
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

/** One turn of conversation, from the gate to the reply. */
@Injectable()
export class Turns {
  private readonly running = new Map<string, AbortController>();

  constructor(
    private readonly gate: Gate,
    private readonly voices: Voices,
    private readonly messenger: Messenger,
    private readonly commands: Commands,
    private readonly routed: RoutedTurns,
    private readonly translations: Translations,
    private readonly confirmations: Confirmations,
    private readonly delivery: Delivery,
    private readonly announcements: Announcements,
    private readonly conversations: Conversations,
    private readonly directory: Directory,
    private readonly outbox: Outbox,
    private readonly chatLog: ChatLog,
    private readonly sent: SentMessages,
  ) {}

  async take(principal: Principal, message: ChatTurn, client: ChatClient): Promise<void> {
    const admission = this.admit(principal, message);
    if (!admission) return;
    if (!('admitted' in admission)) {
      const answer = this.voices.atTheDoor(openEnvelope(message.text).words).tell(admission.answer);
      return client.write(answer);
    }
    const speaker = admission.admitted.caller;
    const caller = { ...speaker, tokenId: principal.tokenId, source: sourceOf(speaker, client) };
    const admitted = { ...admission.admitted, caller };
    await this.delivery.during(caller, () => this.converse(admitted, client));
  }

  private admit(principal: Principal, message: ChatTurn): Admission {
    try {
      return this.gate.admit(principal, message);
    } catch (error) {
      if (error instanceof Refusal) return { answer: error.reason };
      throw error;
    }
  }

  private async converse(admitted: Admitted, client: ChatClient): Promise<void> {
    const quoted = quotedSession(admitted.quote, (name) => !!this.directory.host(name));
    const caller = { ...admitted.caller, quoted };
    const voice = this.voices.answering(caller, admitted.words);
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
    const turn = { ...admitted, caller, voice, signal, left: client.left, out };
    this.chatLog.add(caller, 'person', admitted.words);
    const answering = this.answer(turn).catch((error: unknown) => {
      if (!(error instanceof Refusal)) log.failure('A chat turn', error);
      return voice.tell(Refusal.reasonFor(error));
    });
    let notices: Batch | undefined;
    let isComplete = false;
    try {
      // What watches the signal wraps up at once. What cannot, such as a slow model, is left behind.
      const reply =
        (await untilOver(turn, answering)) ?? (await Promise.race([answering, delay(WRAP_UP_MS)]));
      const isOffer = ![offered, undefined].includes(this.conversations.of(caller).offered);
      if (!client.left.aborted) {
        notices = this.delivery.next(caller, asksForNotices(turn) ? 'show' : 'if-private');
        await this.close(turn, reply ?? voice.say('still-working'), notices, isOffer);
      }
      isComplete = !client.left.aborted;
      if (isOffer && isComplete) this.confirmations.noteShown(caller);
      if (reply === undefined) this.finishLater(turn, answering);
    } finally {
      end();
      const written = out.end();
      notices?.settle(isComplete);
      this.chatLog.add(caller, 'hub', written);
      if (caller.chat?.platform) this.sent.add(whole);
    }
  }

  private finishLater({ caller, voice, words, out }: Turn, answering: Promise<string>): void {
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
    turn: Turn,
    reply: string,
    notices: Batch | undefined,
    isOffer: boolean,
  ): Promise<void> {
    const { caller, voice, out, signal } = turn;
    out.write(notices?.text ?? (asksForNotices(turn) ? voice.say('no-notices') : ''));
    if (!isOffer) out.write(reply);
    out.write(await this.translations.after(caller, voice, out.written, signal));
    out.write(this.announcements.remind(turn, out.written));
    // A proposal's question is the last thing that the person reads, so "yes" can mean only that.
    if (isOffer) out.write(reply);
  }

  /** A turn in an IM ends on time. Elsewhere it may go on until the person writes again. */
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

  private async answer(turn: Turn): Promise<string> {
    const { caller, decision, words, quote } = turn;
    if (turn.hasAttachment) throw new Refusal('no-attachments');
    if (asksForNotices(turn)) return '';
    const command = decision ? undefined : this.messenger.parse(caller, words || 'help');
    // Words that may be somebody else's, or only the end of the person's, can read and propose.
    if (quote?.isDelimited === false) {
      const isHarmless = command
        ? !this.routed.changesAtOnce(command)
        : !decision && this.messenger.hasModel;
      if (!isHarmless) throw new Refusal('quote-unclear');
    }
    if (decision) return this.confirmations.decide(turn, decision);
    if (!command) return this.routed.answer(turn);
    try {
      const reply = await this.commands.run(turn, command);
      this.messenger.remember(caller, words);
      return reply;
    } catch (error) {
      // "read it" parses, but "it" was never meant as a name. `@api` and `box2:api` were.
      const { key, values } = Refusal.reasonFor(error);
      const wasAWord = key === 'session-unknown' && !isTarget(String(values?.reference));
      if (wasAWord && this.messenger.hasModel) return this.routed.answer(turn);
      throw error;
    }
  }
}

/** A person's own client can write in any of their conversations, so its name is no evidence. */
function sourceOf({ via, chat, delegated }: Caller, { surface }: ChatClient): string {
  const isOwnConversation = surface !== 'console' && /^(terminal$|acp:)/.test(via);
  return chat?.platform || delegated || isOwnConversation ? via : surface;
}

function asksForNotices({ caller, words, quote, hasAttachment }: Turn): boolean {
  const isOwnWord = !caller.delegated && !hasAttachment && quote?.isDelimited !== false;
  return isOwnWord && SHOW_NOTICES.test(tidy(words));
}
