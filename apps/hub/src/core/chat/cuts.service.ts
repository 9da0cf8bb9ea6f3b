import { Injectable } from '@nestjs/common';
import type { Caller } from '../access/caller.js';
import { Conversations } from '../conversations/conversations.service.js';
import { has, REQUEST_CHARS, type Reply, type ReplyItem } from '../conversations/reply.js';
import type { ChatScope } from '../messenger/command.js';
import { Messenger } from '../messenger/messenger.service.js';

/** This keeps `more` on the last thing that was cut, whether a reply or a notice brought it. */
@Injectable()
export class Cuts {
  constructor(
    private readonly conversations: Conversations,
    private readonly messenger: Messenger,
  ) {}

  noteShown(caller: Caller, shown: Reply): void {
    const line = shown.map(restOf).findLast(Boolean);
    // A command that offers `more` has already said what that does.
    if (!line || line === 'more') return;
    const command = this.messenger.parse(caller, line);
    const memory = this.conversations.memoryOf(caller) as ChatScope['memory'];
    memory.more = command?.effect === 'read' ? command : undefined;
  }
}

function restOf(item: ReplyItem): string | undefined {
  if (has(item, 'rest')) return item.rest;
  if (has(item, 'choices')) return item.choices.find((choice) => choice === 'more');
  const isCut = has(item, 'request') && !item.isWhole && item.request.detail.length > REQUEST_CHARS;
  return isCut ? `requests ${item.request.code}` : undefined;
}
