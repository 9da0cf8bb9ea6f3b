import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import type { Step } from '#protocol';
import { declarationOf } from '#registry/actions';
import { Directory } from '../fleet/directory.service.js';
import { ProposalEvents } from '../proposals/proposal.events.js';
import { isWorking } from './session-events.service.js';
import { turnKey } from './turn-notices.service.js';

/** It knows who broke into a turn, as by an interrupt or a denial. That it has no answer is no news to them. */
@Injectable()
export class StoppedTurns {
  private readonly people = new QuickLRU<string, number>({ maxSize: 1000 });

  constructor(
    private readonly directory: Directory,
    proposals: ProposalEvents,
  ) {
    // The turn can end before the host reports that the action is done.
    proposals.on('confirming', ({ authorId, steps }) => {
      for (const key of steps.flatMap((step) => this.turnStoppedBy(step) ?? []))
        this.people.set(key, authorId);
    });
    proposals.on('finishing', (_proposal, step) => {
      const key = step.state === 'failed' && this.turnStoppedBy(step);
      if (key) this.people.delete(key);
    });
  }

  /** It gives that person's id. */
  stopperOf(session: string, turn: string | undefined): number | undefined {
    return this.people.get(turnKey(session, turn));
  }

  private turnStoppedBy({ action, session: id }: Step): string | undefined {
    const declared = declarationOf(action);
    const session = id ? this.directory.session(id) : undefined;
    const breaksIn = declared.waitsFor === 'nothing' && !declared.bringsReply(action, {});
    return breaksIn && session && isWorking(session)
      ? turnKey(session.id, session.turn)
      : undefined;
  }
}
