import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import type { ConversationInfo, Language } from '#protocol';
import { declarationOf } from '#registry/actions';
import type { Caller, Person } from '../access/caller.js';
import { Directory } from '../fleet/directory.service.js';
import { chatOf, type Chat } from '../notify/outbox.repository.js';
import { ProposalEvents } from '../proposals/proposal.events.js';
import { ConversationRecords, type ConversationRecord } from './conversations.repository.js';

/** These are a person's words that the last reply offered to pass to a session. */
export interface HeldWords {
  readonly session: string;
  readonly text: string;
}

/** A conversation forgets this at a restart, since the person can simply ask again. */
export interface Memory {
  /** The model is told what the person said and what was run, never what a worker wrote. */
  history: { said: string; did?: string }[];
  lastMentioned?: string;
  held?: HeldWords;
  /** The person last chose the current session at this time. */
  chosenAt?: number;
}

/** Each person has their own state in each conversation, even in a chat that they share. */
@Injectable()
export class Conversations extends EventEmitter<{
  /** This session has become the chat's current one. A worker's move to a new session is no choice. */
  chosen: [chat: Chat, session: string];
}> {
  private readonly memories = new QuickLRU<string, Memory>({ maxSize: 1000 });
  private readonly startedAt = Date.now();

  constructor(
    private readonly records: ConversationRecords,
    directory: Directory,
    proposals: ProposalEvents,
  ) {
    super();
    proposals.on('finishing', (proposal, { action, state, session }) => {
      const { authorId, replyTo, grant, createdAt } = proposal;
      if (declarationOf(action).target !== 'new-session' || state !== 'done' || grant) return;
      // A run may wait for hours, and must not undo a choice that was, or may have been, made meanwhile.
      const chosenAt = this.memories.peek(`${authorId} ${replyTo}`)?.chosenAt ?? this.startedAt;
      if (chosenAt > createdAt) return;
      records.setPointer(authorId, replyTo, session);
      if (replyTo && session)
        this.emit('chosen', { personId: authorId, conversation: replyTo }, session);
    });
    directory.on('moved', (from, to) => records.movePointers(from, to));
  }

  of(caller: Caller): Pick<ConversationRecord, 'pointer' | 'language'> {
    return this.records.find(chatOf(caller));
  }

  setLanguage(caller: Caller, language: Language): void {
    this.records.update(chatOf(caller), { language });
  }

  choose(caller: Caller, session: string): void {
    this.records.update(chatOf(caller), { pointer: session });
    this.memoryOf(caller).chosenAt = Date.now();
    this.emit('chosen', chatOf(caller), session);
  }

  recent({ id }: Person): Omit<ConversationInfo, 'platform'>[] {
    return this.records.recent(id);
  }

  /** It writes only when the order changes or a minute has passed, to spare each exchange a write. */
  touch(caller: Caller): void {
    const [latest] = this.recent(caller.person);
    if (latest?.key !== caller.via || Date.now() - latest.updatedAt >= 60_000)
      this.records.touch(chatOf(caller));
  }

  /** They are held for one message only, so that a later bare verb does not pick them up. */
  takeHeld(caller: Caller): HeldWords | undefined {
    const memory = this.memoryOf(caller);
    const { held } = memory;
    memory.held = undefined;
    return held;
  }

  memoryOf(caller: Caller): Memory {
    const memory = this.memories.get(conversationKey(caller)) ?? { history: [] };
    this.memories.set(conversationKey(caller), memory);
    return memory;
  }
}

export function conversationKey({ person, via }: Caller): string {
  return `${person.id} ${via}`;
}
