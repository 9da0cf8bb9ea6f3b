import { Injectable } from '@nestjs/common';
import { splitSessionId, type ChatTurn } from '#protocol';
import { Refusal } from '#text';
import type { Caller } from '../access/caller.js';
import type { Principal } from '../access/tokens.service.js';
import { Conversations } from '../conductor/conversations.service.js';
import { Directory } from '../fleet/directory.service.js';
import { log } from '../log.js';
import { Messenger } from '../messenger/messenger.service.js';
import { Announcements } from './announcements.service.js';
import { Commands } from './commands.service.js';
import { Confirmations } from './confirmations.service.js';
import { Delivery } from './delivery.service.js';
import { openEnvelope } from './envelope.js';
import { Gate, type Admission } from './gate.service.js';
import { ReplyWriter } from './reply-writer.js';
import type { Admitted, Turn } from './turn.js';
import { Voices } from './voices.service.js';

/** cc-connect queues a chat's messages behind a running turn, so none may take ten seconds. */
const TURN_MS = 8000;

export interface ChatClient {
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
    private readonly confirmations: Confirmations,
    private readonly delivery: Delivery,
    private readonly announcements: Announcements,
    private readonly conversations: Conversations,
    private readonly directory: Directory,
  ) {}

  async take(principal: Principal, message: ChatTurn, client: ChatClient): Promise<void> {
    const admission = this.admit(principal, message);
    if (!admission) return;
    if ('admitted' in admission) {
      const { admitted } = admission;
      return this.delivery.during(admitted.caller, () => this.converse(admitted, client));
    }
    client.write(this.voices.atTheDoor(openEnvelope(message.text).words).tell(admission.answer));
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
    const caller = { ...admitted.caller, quoted: this.quotedSession(admitted) };
    const voice = this.voices.answering(caller, admitted.words);
    const { write, append } = new ReplyWriter(caller, (text) => client.write(text));
    const { offered } = this.conversations.of(caller);

    const { signal, end } = this.begin(caller, client.left);
    const turn = { ...admitted, caller, voice, signal, left: client.left, write, append };
    const reply = await this.answer(turn)
      .catch((error: unknown) => {
        if (!(error instanceof Refusal)) log.failure('A chat turn', error);
        return voice.tell(Refusal.reasonFor(error));
      })
      .finally(end);
    if (client.left.aborted) return;

    const notices = this.delivery.next(caller);
    const reminder = this.announcements.remind(turn, `${notices?.text} ${reply}`);
    const isOffer = ![offered, undefined].includes(this.conversations.of(caller).offered);
    // A proposal's question is the last thing that the person reads, so "yes" can mean only that.
    for (const text of [notices?.text ?? '', ...(isOffer ? [reminder, reply] : [reply, reminder])])
      write(text);
    if (isOffer) this.conversations.update(caller, { contested: false });
    notices?.delivered();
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
    if (turn.hasAttachment) throw new Refusal('no-attachments');
    if (turn.decision) return this.confirmations.decide(turn, turn.decision);
    const command = this.messenger.parse(turn.caller, turn.words || 'help');
    if (!command) throw new Refusal('not-understood');
    return this.commands.run(turn, command);
  }

  /** The session that the quoted message is about, if it names exactly one. */
  private quotedSession({ quote }: Admitted): Caller['quoted'] {
    const ownLines = quote?.text.replace(/^>.*$/gm, '') ?? '';
    const handles = new Set(ownLines.match(/[a-z0-9][a-z0-9._-]{0,39}:[\w-]{8,128}/g));
    const named = [...handles].filter((handle) => this.directory.host(splitSessionId(handle).host));
    return named.length === 1 ? named[0] : undefined;
  }
}
