import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import { splitSessionId, type ChatLine, type ConversationInfo } from '#protocol';
import { hasRole, reaches, type Caller, type Person } from '../access/caller.js';
import { conversationKey, Conversations } from '../conversations/conversations.service.js';
import { ImChats } from '../gate/im-chats.repository.js';

const LINES_KEPT = 40;

/** This keeps what was lately said, for the console to show. It holds workers' words, so it stays in memory. */
@Injectable()
export class ChatLog extends EventEmitter<{ line: [personId: number, conversation: string] }> {
  private readonly logs = new QuickLRU<string, (ChatLine & { person: Person })[]>({
    maxSize: 200,
  });

  constructor(
    private readonly conversations: Conversations,
    private readonly chats: ImChats,
  ) {
    super();
  }

  add(caller: Caller, from: ChatLine['from'], text: string): void {
    const { person, via, delegated } = caller;
    if (!text || delegated) return;
    if (from === 'person') this.conversations.touch(caller);
    const key = conversationKey(caller);
    this.logs.set(
      key,
      [...(this.logs.get(key) ?? []), { from, text, at: Date.now(), person }].slice(-LINES_KEPT),
    );
    this.emit('line', person.id, via);
  }

  linesOf(caller: Caller, conversation: string): ChatLine[] {
    return (this.logs.get(`${caller.person.id} ${conversation}`) ?? [])
      .filter(({ person }) => hasAllAccessOf(caller.person, person))
      .map(({ from, text, at }) => ({ from, text, at }));
  }

  conversationsOf(caller: Caller): ConversationInfo[] {
    const { person } = caller;
    return this.conversations.recent(person).map(({ current, ...conversation }) => ({
      ...conversation,
      current: current && reaches(person, splitSessionId(current).host) ? current : undefined,
      platform: this.chats.platformOf({ personId: person.id, conversation: conversation.key }),
    }));
  }
}

/** A line need not name the hosts that it tells of, so it lasts only as long as the access behind it. */
function hasAllAccessOf(now: Person, then: Person): boolean {
  if (!hasRole(now, then.role)) return false;
  return then.hosts ? [...then.hosts].every((host) => reaches(now, host)) : !now.hosts;
}
