import { Injectable } from '@nestjs/common';
import { quoted, type Voice } from '#text';
import { reaches, type Caller } from '../access/caller.js';
import { Outbox, type Address, type Notice } from '../notify/outbox.service.js';
import { Voices } from './voices.service.js';

/** Notices merged into one message. They stay in the outbox until `delivered` is called. */
export interface Batch {
  readonly text: string;
  delivered(): void;
}

/** Leaves room for the reply that carries them, within one IM message. */
const BATCH_CHARS = 3000;

/** Takes notices out of the outbox, for a reply to carry or for a listening client. */
@Injectable()
export class Delivery {
  /** Conversations with a turn or a push under way, which no second delivery may overlap. */
  private readonly holds = new Map<string, number>();

  constructor(
    private readonly outbox: Outbox,
    private readonly voices: Voices,
  ) {}

  next(caller: Caller): Batch | undefined {
    const waiting = this.outbox.waiting(addressOf(caller));
    const allowed = waiting.filter(({ host }) => !host || reaches(caller.person, host));
    this.outbox.remove(waiting.filter((each) => !allowed.includes(each)).map(({ id }) => id));
    if (allowed.length === 0) return undefined;

    const voice = this.voices.in(caller);
    const texts: string[] = [];
    const ids: number[] = [];
    for (const notice of allowed) {
      if (texts.join('').length > BATCH_CHARS) break;
      texts.push(wording(voice, notice));
      ids.push(notice.id);
    }
    const count = allowed.length - ids.length;
    if (count > 0) texts.push(voice.say('more-notices', { count }));
    return { text: texts.join('\n\n'), delivered: () => this.outbox.remove(ids) };
  }

  /** While a turn runs, what arrives for its conversation is left for its reply. */
  async during(caller: Caller, turn: () => Promise<void>): Promise<void> {
    const key = keyOf(caller);
    this.holds.set(key, (this.holds.get(key) ?? 0) + 1);
    try {
      await turn();
    } finally {
      const remaining = this.holds.get(key)! - 1;
      if (remaining > 0) this.holds.set(key, remaining);
      else this.holds.delete(key);
      this.outbox.emit('added', addressOf(caller));
    }
  }

  /**
   * Pushes notices as they come, until the function given back is called. `push` resolves once the
   * client has the text. `caller` is asked each time, since a person's access can change.
   */
  listen(caller: () => Caller, push: (text: string) => Promise<unknown>): () => void {
    const drain = ({ personId }: Address): void => {
      const now = caller();
      const batch = personId === now.person.id && !this.holds.has(keyOf(now)) && this.next(now);
      if (!batch) return;
      this.during(now, async () => {
        await push(batch.text);
        batch.delivered();
      }).catch(stop);
    };
    const stop = (): void => void this.outbox.off('added', drain);
    this.outbox.on('added', drain);
    drain(addressOf(caller()));
    return stop;
  }
}

function addressOf({ person, via }: Caller): Required<Address> {
  return { personId: person.id, conversation: via };
}

function keyOf({ person, via }: Caller): string {
  return `${person.id} ${via}`;
}

function wording(voice: Voice, { phrases, quote, closing }: Notice): string {
  const opening = voice.tell(...phrases) + (quote?.trim() ? `\n${quoted(quote)}` : '');
  return closing ? `${opening}\n\n${voice.tell(...closing)}` : opening;
}
