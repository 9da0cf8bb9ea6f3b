import { Injectable } from '@nestjs/common';
import type { Session, StepProgress } from '#protocol';
import { declarationOf } from '#registry/actions';
import { Database } from '#sqlite';
import { Directory } from '../fleet/directory.service.js';
import { log } from '../log.js';
import { ProposalEvents } from '../proposals/proposal.events.js';
import type { ProposalRecord } from '../proposals/proposals.repository.js';
import { FollowUpRecords } from './follow-ups.repository.js';
import { Outbox, type Chat } from './outbox.repository.js';
import { isWorking } from './session-events.service.js';
import { turnKey, TurnNotices } from './turn-notices.service.js';

/** It brings the worker's reply back to the chat that sent to it, or that let it go on. */
@Injectable()
export class FollowUps {
  /** This spares the store a query for each change in a session that nobody is waiting on. */
  private readonly awaited: Set<string>;
  private readonly reading = new Set<string>();

  constructor(
    private readonly database: Database,
    private readonly records: FollowUpRecords,
    private readonly directory: Directory,
    private readonly outbox: Outbox,
    private readonly turns: TurnNotices,
    proposals: ProposalEvents,
  ) {
    this.awaited = new Set(records.sessions());
    proposals.on('finishing', (proposal, step) => this.expect(proposal, step));
    directory.on('sessions', ({ changed }) => {
      for (const session of changed) if (this.awaited.has(session.id)) this.review(session);
    });
  }

  waitingOn(session: string): Chat[] {
    return this.awaited.has(session) ? this.records.chatsOf(session) : [];
  }

  private expect(
    { authorId, replyTo }: ProposalRecord,
    { action, state, session: id, turn }: StepProgress,
  ): void {
    if (!id || state !== 'done' || !replyTo || !declarationOf(action).bringsReply(action)) return;
    const session = this.directory.session(id);
    const awaitedTurn = turn ?? session?.turn;
    if (!session || !awaitedTurn) return;
    this.records.add(id, awaitedTurn, { personId: authorId, conversation: replyTo });
    this.awaited.add(id);
    this.database.afterCommit(() => this.review(session));
  }

  private review(session: Session): void {
    if (session.status === 'offline') return;
    const turns = this.records.turnsOf(session.id);
    if (turns.length === 0) this.awaited.delete(session.id);
    if (!isWorking(session)) for (const turn of turns) void this.bringReply(session, turn);
  }

  private async bringReply(session: Session, turn: string): Promise<void> {
    const key = turnKey(session.id, turn);
    if (this.reading.has(key)) return;
    this.reading.add(key);
    try {
      const notice = await this.turns.about(session, turn);
      if (!notice) return;
      this.database.transaction(() => {
        for (const chat of this.records.remove(session.id, turn))
          this.outbox.addOnce(chat, key, notice);
      });
    } catch (error) {
      // The follow-up is kept, and tried again when the session next changes.
      log.failure(`Reading a reply from ${session.host}`, error);
    } finally {
      this.reading.delete(key);
    }
  }
}
