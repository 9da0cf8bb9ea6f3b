import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { gateSettings, LiveSettings } from '#config';
import type { Push } from '#protocol';
import type { Caller } from '../access/caller.js';
import { People } from '../access/people.repository.js';
import { log } from '../log.js';
import { Outbox, type Chat } from '../notify/outbox.repository.js';
import { Subscriptions } from '../notify/subscriptions.repository.js';
import { Delivery } from './delivery.service.js';
import { ImChats } from '../gate/im-chats.repository.js';
import { SentMessages } from '../gate/sent-messages.service.js';

/** A relay is a connected `agentmesh im start`. */
interface Relay {
  readonly platforms: readonly string[];
  /** It rejects if the IM did not take it. */
  send(push: Push): Promise<void>;
}

/** Notices that come this close together go out as one message. */
const BURST_MS = 700;
const RETRY_MS = { first: 2000, longest: 5 * 60_000 };

/** This pushes the outbox to IM chats. What cannot be pushed is retried, or carried by the next reply. */
@Injectable()
export class Relays implements OnModuleDestroy {
  private readonly relays = new Set<Relay>();
  /** These chats have a push planned or under way. */
  private readonly planned = new Map<string, NodeJS.Timeout>();

  constructor(
    private readonly settings: LiveSettings,
    private readonly people: People,
    private readonly chats: ImChats,
    private readonly subscriptions: Subscriptions,
    private readonly delivery: Delivery,
    private readonly sent: SentMessages,
    outbox: Outbox,
  ) {
    outbox.on('added', ({ personId }) => this.wake(personId));
  }

  /** It gives the function that takes the relay away again. */
  attach(relay: Relay): () => void {
    this.relays.add(relay);
    this.onModuleDestroy();
    this.wake();
    return () => void this.relays.delete(relay);
  }

  /** A picture is an extra beside a reply's text, so it is tried once and not kept. */
  sendPicture({ via, chat, person }: Caller, draw: () => Promise<Buffer>): void {
    const relay = this.relayFor(chat?.platform);
    if (!relay) return;
    draw()
      .then((png) =>
        relay.send({
          id: `picture ${person.id} ${Date.now()}`,
          conversation: via,
          text: '',
          png: png.toString('base64'),
        }),
      )
      .catch((error: unknown) => log.failure('Sending a picture', error));
  }

  onModuleDestroy(): void {
    for (const timer of this.planned.values()) clearTimeout(timer);
    this.planned.clear();
  }

  private wake(personId?: number): void {
    if (this.relays.size > 0)
      for (const chat of this.chats.withNotices(personId)) this.plan(chat, BURST_MS);
  }

  private plan(chat: Chat, delayMs: number): void {
    const key = `${chat.personId} ${chat.conversation}`;
    if (this.planned.has(key)) return;
    const attempt = async (): Promise<void> => {
      let nextMs: number | undefined;
      try {
        if (await this.push(chat)) nextMs = BURST_MS;
      } catch (error) {
        log.failure('Pushing to an IM', error);
        nextMs = Math.min(Math.max(delayMs * 2, RETRY_MS.first), RETRY_MS.longest);
      }
      this.planned.delete(key);
      if (nextMs) this.plan(chat, nextMs);
    };
    this.planned.set(key, setTimeout(() => void attempt(), delayMs).unref());
  }

  /** It is true if something was sent, so that more may be waiting. */
  private async push(chat: Chat): Promise<boolean> {
    const sender = this.chats.senderIn(chat) ?? '';
    const platform = sender.split(':')[0]!;
    const person = this.people.bySender(sender);
    const relay = this.relayFor(platform);
    if (
      !relay ||
      person?.id !== chat.personId ||
      !gateSettings(this.settings.current, platform).enabled
    )
      return false;

    let hasSent = false;
    const { conversation } = chat;
    const send = async (text: string, id: string): Promise<void> => {
      this.sent.add(text);
      await relay.send({ id, conversation, text });
      hasSent = true;
    };
    // What is addressed to no chat in particular is pushed only where the person has said `watch`.
    const unaddressed = this.subscriptions.isListening(chat) ? 'if-private' : 'leave';
    await this.delivery.push({ person, via: conversation, chat: { platform } }, send, {
      unaddressed,
    });
    return hasSent;
  }

  private relayFor(platform: string | undefined): Relay | undefined {
    return [...this.relays].findLast(({ platforms }) => platforms.includes(platform ?? ''));
  }
}
