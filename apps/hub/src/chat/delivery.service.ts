import { Injectable } from '@nestjs/common';
import { quoted, type Voice } from '#text';
import { reaches, type Caller } from '../access/caller.js';
import { Directory } from '../fleet/directory.service.js';
import { chatOf, Outbox, type Address, type Notice } from '../notify/outbox.service.js';
import { Requests } from '../proposals/requests.service.js';
import { Announcements } from './announcements.service.js';
import { ChatLog } from './chat-log.service.js';
import { Confirmations } from './confirmations.service.js';
import { compose } from './reply-writer.js';
import { Translations } from './translations.service.js';
import { Voices } from './voices.service.js';

/** Notices merged into one message. They stay in the outbox unless they are settled as delivered. */
export interface Batch {
  /** The same for a retry of the same notices. */
  readonly id: string;
  readonly text: string;
  settle(isDelivered: boolean): void;
}

/** Leaves room for the reply that carries them, within one IM message. */
const BATCH_CHARS = 3000;

/** Takes notices out of the outbox, for a reply to carry or to be pushed. */
@Injectable()
export class Delivery {
  /** Conversations with a turn under way, whose reply will carry whatever arrives. */
  private readonly holds = new Map<string, number>();
  private readonly onTheirWay = new Set<number>();

  constructor(
    private readonly outbox: Outbox,
    private readonly voices: Voices,
    private readonly translations: Translations,
    private readonly announcements: Announcements,
    private readonly requests: Requests,
    private readonly directory: Directory,
    private readonly chatLog: ChatLog,
    private readonly confirmations: Confirmations,
  ) {}

  /** `ownOnly` leaves out the notices that are addressed to no conversation in particular. */
  next(caller: Caller, ownOnly = false): Batch | undefined {
    const waiting = this.outbox
      .waiting(chatOf(caller), ownOnly)
      .filter(({ id }) => !this.onTheirWay.has(id));
    this.outbox.remove(waiting.filter((notice) => this.isVoid(caller, notice)).map(({ id }) => id));
    const due = waiting.filter(
      (notice) => !this.isVoid(caller, notice) && (!notice.request || this.isOpen(notice)),
    );
    if (due.length === 0) return undefined;

    const voice = this.voices.in(caller);
    const texts: string[] = [];
    const ids: number[] = [];
    for (const notice of due) {
      if (texts.join('').length > BATCH_CHARS) break;
      texts.push(this.wording(caller, voice, notice));
      ids.push(notice.id);
      this.onTheirWay.add(notice.id);
    }
    const count = due.length - ids.length;
    if (count > 0) texts.push(voice.say('more-notices', { count }));
    const settle = (isDelivered: boolean): void => {
      for (const id of ids) this.onTheirWay.delete(id);
      if (isDelivered) this.outbox.remove(ids);
    };
    return { id: ids.join(), text: texts.join('\n\n'), settle };
  }

  async during(caller: Caller, turn: () => Promise<void>): Promise<void> {
    const key = keyOf(caller);
    this.holds.set(key, (this.holds.get(key) ?? 0) + 1);
    try {
      await turn();
    } finally {
      const remaining = this.holds.get(key)! - 1;
      if (remaining > 0) this.holds.set(key, remaining);
      else this.holds.delete(key);
      this.outbox.emit('added', chatOf(caller));
    }
  }

  /** Pushes what is waiting, in order. If `send` rejects, so does this, and the notices are kept. */
  async push(
    caller: Caller,
    send: (text: string, id: string) => Promise<unknown>,
    ownOnly = false,
  ): Promise<void> {
    const batch = !this.holds.has(keyOf(caller)) && this.next(caller, ownOnly);
    if (!batch) return;
    await this.during(caller, async () => {
      let isDelivered = false;
      try {
        const text = await compose(caller, async (out) => {
          out.write(batch.text);
          out.write(await this.translations.after(caller, this.voices.in(caller), batch.text));
        });
        await send(text, batch.id);
        isDelivered = true;
        this.chatLog.add(caller, 'hub', text);
      } finally {
        batch.settle(isDelivered);
      }
    });
  }

  /**
   * Pushes notices as they come, until the function given back is called. `caller` is asked each
   * time, since a person's access can change.
   */
  listen(caller: () => Caller, send: (text: string) => Promise<unknown>): () => void {
    const drain = ({ personId }: Address): void => {
      if (personId === caller().person.id) this.push(caller(), send).catch(stop);
    };
    const stop = (): void => void this.outbox.off('added', drain);
    this.outbox.on('added', drain);
    drain(chatOf(caller()));
    return stop;
  }

  /** The person has lost access, or the request has been answered meanwhile. */
  private isVoid({ person }: Caller, notice: Notice): boolean {
    const { hosts = [], request } = notice;
    if (!hosts.every((host) => reaches(person, host))) return true;
    return (
      !!request &&
      !this.isOpen(notice) &&
      this.directory.session(request.session)?.status !== 'offline'
    );
  }

  private isOpen({ request }: Notice): boolean {
    return this.requests.of(request!.session)?.code === request!.code;
  }

  private wording(
    caller: Caller,
    voice: Voice,
    { phrases, quote, closing, request, text, proposal }: Notice,
  ): string {
    const offer = proposal && this.confirmations.offerUnasked(caller, voice, proposal);
    if (request) return this.announcements.show(caller, voice, this.requests.of(request.session)!);
    const opening =
      offer || (text ?? voice.tell(...phrases) + (quote?.trim() ? `\n${quoted(quote)}` : ''));
    return [opening, closing && voice.tell(...closing)].filter(Boolean).join('\n\n');
  }
}

function keyOf({ person, via }: Caller): string {
  return `${person.id} ${via}`;
}
