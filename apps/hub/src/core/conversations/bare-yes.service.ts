import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import type { Caller } from '../access/caller.js';
import { chatOf } from '../notify/outbox.repository.js';
import { ConversationRecords } from './conversations.repository.js';
import { conversationKey } from './conversations.service.js';
import { Diversions } from './diversions.service.js';
import { has, offerIn, type Reply } from './reply.js';
import { ShownRequests } from './shown-requests.service.js';

/**
 * This alone decides what a "yes" without a code means. It means the last offer to that person in
 * that conversation, once they have seen it, and until they are shown anything else that it could mean.
 */
@Injectable()
export class BareYes {
  /** A request that the person knew of before an offer does not compete with that offer. */
  private readonly knownRequests = new QuickLRU<string, Set<string>>({ maxSize: 1000 });

  constructor(
    private readonly records: ConversationRecords,
    private readonly shown: ShownRequests,
    private readonly diversions: Diversions,
  ) {}

  meaning(caller: Caller): { offered?: string; requiresCode: boolean } {
    const { offered, requiresCode = false } = this.records.find(chatOf(caller));
    return { offered, requiresCode };
  }

  /** The offer needs its code until `noteDelivered` finds it at the end of a reply. */
  offer(caller: Caller, code: string): void {
    this.records.update(chatOf(caller), { offered: code, requiresCode: true });
  }

  /** Everything that is written to a chat passes here first. */
  noteShown(caller: Caller, reply: Reply): void {
    this.shown.note(caller, reply);
    const key = conversationKey(caller);
    let known = this.knownRequests.get(key) ?? new Set<string>();
    let hasRival = false;
    for (const item of reply) {
      if (has(item, 'request')) known.add(item.request.code);
      if (has(item, 'openRequests')) {
        hasRival ||= item.openRequests.some((code) => !known.has(code));
        known = new Set(item.openRequests);
      }
      hasRival ||=
        has(item, 'request') ||
        has(item, 'invitesYes') ||
        (has(item, 'proposal') && !!item.isUnasked);
    }
    this.knownRequests.set(key, known);
    // While the person talks to a worker, a "yes" may be their answer to what it said.
    hasRival ||= reply.some((item) => has(item, 'quote')) && !!this.diversions.of(caller);
    if (hasRival) this.requireCode(caller);
  }

  /** `reply` is all that an exchange wrote, and the person's client has stayed for the whole of it. */
  noteDelivered(caller: Caller, reply: Reply): void {
    const code = offerIn(reply)?.code;
    if (code && code === this.meaning(caller).offered)
      this.records.update(chatOf(caller), { requiresCode: false });
  }

  noteDecided(caller: Caller, code: string): void {
    if (code === this.meaning(caller).offered)
      this.records.update(chatOf(caller), { offered: undefined });
  }

  /** This is for a rival that the person may hear of outside this conversation. */
  requireCode(caller: Caller): void {
    this.records.update(chatOf(caller), { requiresCode: true });
  }
}
