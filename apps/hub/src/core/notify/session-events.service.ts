import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import type { Session } from '#protocol';
import { Directory } from '../fleet/directory.service.js';

interface Seen {
  readonly session: Session;
  /** It was first seen working on its present turn at this time. */
  readonly workingSince?: number;
}

export function isWorking({ status }: Session): boolean {
  return status === 'busy' || status === 'waiting' || status === 'stalled';
}

/** It works out what happened to sessions from the states that hosts report. A repeat is no event. */
@Injectable()
export class SessionEvents extends EventEmitter<{
  finished: [session: Session, workedMs: number];
  failed: [session: Session];
  stalled: [session: Session];
  /** The worker ended in the middle of a turn. */
  died: [session: Session];
}> {
  private readonly seen = new Map<string, Seen>();

  constructor(directory: Directory) {
    super();
    directory.on('sessions', ({ changed, removed }) => {
      for (const session of changed) this.compare(session);
      for (const id of removed) this.seen.delete(id);
    });
  }

  /** It gives them as they were when their host was last heard from. */
  workingOn(host: string): Session[] {
    return [...this.seen.values()]
      .map(({ session }) => session)
      .filter((session) => session.host === host && isWorking(session));
  }

  private compare(session: Session): void {
    // What happened while the host was away is found by comparing with the state before it left.
    if (session.status === 'offline') return;
    const { session: before, workingSince } = this.seen.get(session.id) ?? {};
    if (session.status === 'ended') this.seen.delete(session.id);
    else
      this.seen.set(session.id, {
        session,
        workingSince: isWorking(session) ? (workingSince ?? Date.now()) : undefined,
      });
    if (!before) return;

    const hasFailed = ({ status, failed }: Session): boolean => status === 'idle' && !!failed;
    if (hasFailed(session)) {
      if (!hasFailed(before) || before.turn !== session.turn) this.emit('failed', session);
    } else if (session.status === 'stalled') {
      if (before.status !== 'stalled') this.emit('stalled', session);
    } else if (workingSince !== undefined && !isWorking(session)) {
      if (session.status === 'ended') this.emit('died', session);
      else this.emit('finished', session, Date.now() - workingSince);
    }
  }
}
