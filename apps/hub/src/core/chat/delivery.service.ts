import { setTimeout as delay } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Voice } from '#phrases';
import { quoted } from '#text';
import { reaches, type Caller } from '../access/caller.js';
import { Directory } from '../fleet/directory.service.js';
import { log } from '../log.js';
import { chatOf, Outbox, type Address, type Notice } from '../notify/outbox.service.js';
import { Requests } from '../proposals/requests.service.js';
import { Announcements } from './announcements.service.js';
import { ChatLog } from './chat-log.service.js';
import { Confirmations } from './confirmations.service.js';
import { ImChats } from '../gate/im-chats.repository.js';
import { compose } from './reply-writer.js';
import { QuoteTranslations } from './quote-translations.service.js';
import { Translator } from './translator.service.js';

/** Notices merged into one message. They stay in the outbox unless they are settled as delivered. */
export interface Batch {
  /** The same for a retry of the same notices. */
  readonly id: string;
  readonly text: string;
  settle(isDelivered: boolean): void;
}

/** Leaves room for the reply that carries them, within one IM message. */
const BATCH_CHARS = 3000;
/** How long a listener may keep notices from the person's other chats without acknowledging them. */
const ACK_MS = 10_000;
const PAUSE_MS = { first: 5000, longest: 5 * 60_000 };

/** What becomes of the notices that are addressed to no conversation, and so are private. */
type PrivateNotices = 'leave' | 'if-private' | 'show';

/** Takes notices out of the outbox, for a reply to carry or to be pushed. */
@Injectable()
export class Delivery {
  /** Conversations with an exchange under way, whose reply will carry whatever arrives. */
  private readonly holds = new Map<string, number>();
  private readonly onTheirWay = new Set<number>();

  constructor(
    private readonly outbox: Outbox,
    private readonly translator: Translator,
    private readonly translations: QuoteTranslations,
    private readonly announcements: Announcements,
    private readonly requests: Requests,
    private readonly directory: Directory,
    private readonly chatLog: ChatLog,
    private readonly confirmations: Confirmations,
    private readonly chats: ImChats,
  ) {}

  next(caller: Caller, unaddressed: PrivateNotices = 'if-private'): Batch | undefined {
    const withPrivate =
      unaddressed === 'show' || (unaddressed === 'if-private' && this.chats.isPrivate(caller));
    if (!withPrivate && unaddressed !== 'leave' && !caller.delegated)
      this.outbox.mentionPrivate(chatOf(caller));
    const waiting = this.outbox
      .waiting(chatOf(caller), withPrivate)
      .filter(({ id }) => !this.onTheirWay.has(id));
    this.outbox.remove(waiting.filter((notice) => this.isVoid(caller, notice)).map(({ id }) => id));
    const due = waiting.filter(
      (notice) => !this.isVoid(caller, notice) && (!notice.request || this.isOpen(notice)),
    );
    if (due.length === 0) return undefined;

    const voice = this.translator.in(caller);
    const texts: string[] = [];
    const ids: number[] = [];
    for (const notice of due) {
      if (texts.join('').length > BATCH_CHARS) break;
      try {
        texts.push(this.wording(caller, voice, notice));
      } catch (error) {
        // Left in the outbox, it would fail again each time, and hold up all that came after it.
        log.failure('Wording a notice', error);
        texts.push(voice.say('notice-unreadable'));
      }
      ids.push(notice.id);
    }
    const count = due.length - ids.length;
    const more = unaddressed === 'show' ? 'more-notices-on-request' : 'more-notices';
    if (count > 0) texts.push(voice.say(more, { count }));
    for (const id of ids) this.onTheirWay.add(id);
    const settle = (isDelivered: boolean): void => {
      for (const id of ids) this.onTheirWay.delete(id);
      if (isDelivered) this.outbox.remove(ids);
    };
    return { id: ids.join(), text: texts.join('\n\n'), settle };
  }

  async during(caller: Caller, exchange: () => Promise<void>): Promise<void> {
    const key = keyOf(caller);
    this.holds.set(key, (this.holds.get(key) ?? 0) + 1);
    try {
      await exchange();
    } finally {
      const remaining = this.holds.get(key)! - 1;
      if (remaining > 0) this.holds.set(key, remaining);
      else this.holds.delete(key);
      this.outbox.emit('added', chatOf(caller));
    }
  }

  /**
   * Pushes what is waiting, in order. If `send` rejects or outlasts `patienceMs`, this rejects and the
   * notices are kept. A `send` that succeeds after that still counts as their delivery.
   */
  async push(
    caller: Caller,
    send: (text: string, id: string) => Promise<unknown>,
    { unaddressed, patienceMs }: { unaddressed?: PrivateNotices; patienceMs?: number },
  ): Promise<void> {
    const batch = !this.holds.has(keyOf(caller)) && this.next(caller, unaddressed);
    if (!batch) return;
    await this.during(caller, async () => {
      let timer: NodeJS.Timeout | undefined;
      try {
        const text = await compose(caller, async (out) => {
          out.write(batch.text);
          out.write(await this.translations.after(caller, this.translator.in(caller), batch.text));
        });
        const delivered = send(text, batch.id).then(() => {
          batch.settle(true);
          this.chatLog.add(caller, 'hub', text);
        });
        await new Promise<void>((resolve, reject) => {
          delivered.then(resolve, reject);
          if (patienceMs) timer = setTimeout(reject, patienceMs, new Error('no acknowledgement'));
        });
      } finally {
        clearTimeout(timer);
        batch.settle(false);
      }
    });
  }

  /**
   * Pushes notices as they come, until the function given back is called. `caller` is asked each
   * time, since a person's access can change.
   */
  listen(caller: () => Caller, send: (text: string) => Promise<unknown>): () => void {
    const stopped = new AbortController();
    const { signal } = stopped;
    let hasNews = true;
    let wake = (): void => {};
    const note = ({ personId }: Address): void => {
      if (personId !== caller().person.id) return;
      hasNews = true;
      wake();
    };
    this.outbox.on('added', note);

    void (async (): Promise<void> => {
      for (let pauseMs = PAUSE_MS.first; !signal.aborted;) {
        if (!hasNews) await new Promise<void>((resolve) => (wake = resolve));
        if (signal.aborted) return;
        hasNews = false;
        try {
          await this.push(caller(), send, { patienceMs: ACK_MS });
          pauseMs = PAUSE_MS.first;
        } catch {
          // The client is asleep or behind. Meanwhile its notices are free to go elsewhere.
          await delay(pauseMs, undefined, { signal, ref: false }).catch(() => {});
          pauseMs = Math.min(pauseMs * 2, PAUSE_MS.longest);
          hasNews = true;
        }
      }
    })();
    return () => {
      this.outbox.off('added', note);
      stopped.abort();
      wake();
    };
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
