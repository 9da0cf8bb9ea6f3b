import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import type { ChatLine, ConversationInfo } from '#protocol';
import { reaches, requireInPerson, type Caller } from '../access/caller.js';
import { Conversations } from '../conductor/conversations.service.js';
import { Directory } from '../fleet/directory.service.js';
import { ImChats } from './im-chats.repository.js';

const LINES_KEPT = 40;

/** What was lately said, for the console to show. It holds workers' words, so it stays in memory. */
@Injectable()
export class ChatLog extends EventEmitter<{ line: [personId: number, conversation: string] }> {
  private readonly logs = new QuickLRU<string, (ChatLine & { hosts: string[] })[]>({
    maxSize: 200,
  });

  constructor(
    private readonly conversations: Conversations,
    private readonly chats: ImChats,
    private readonly directory: Directory,
  ) {
    super();
  }

  add(caller: Caller, from: ChatLine['from'], text: string): void {
    const { person, via, delegated } = caller;
    if (!text || delegated) return;
    if (from === 'person') this.conversations.touch(caller);
    const key = `${person.id} ${via}`;
    const hosts = this.directory
      .hostsOf(person)
      .map(({ name }) => name)
      .filter((name) => text.includes(`${name}:`));
    this.logs.set(
      key,
      [...(this.logs.get(key) ?? []), { from, text, at: Date.now(), hosts }].slice(-LINES_KEPT),
    );
    this.emit('line', person.id, via);
  }

  linesOf(caller: Caller, conversation: string): ChatLine[] {
    requireInPerson(caller);
    return (this.logs.get(`${caller.person.id} ${conversation}`) ?? [])
      .filter(({ hosts }) => hosts.every((host) => reaches(caller.person, host)))
      .map(({ from, text, at }) => ({ from, text, at }));
  }

  conversationsOf(caller: Caller): ConversationInfo[] {
    requireInPerson(caller);
    const { person } = caller;
    return this.conversations.recent(person).map((conversation) => ({
      ...conversation,
      platform: this.chats
        .senderIn({ personId: person.id, conversation: conversation.key })
        ?.split(':')[0],
    }));
  }
}
