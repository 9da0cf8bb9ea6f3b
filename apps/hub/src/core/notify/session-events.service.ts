import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import type { Problem, Session } from '#protocol';
import { Directory } from '../fleet/directory.service.js';

interface Seen {
  readonly session: Session;
  /** It was first seen working on its present turn at this time. */
  readonly workingSince?: number;
  /** This is how it was when it last stopped working. */
  readonly stopped?: Session;
}

/** An agent may count as idle between two tries. */
export function isWorking({ status, problem }: Session): boolean {
  if (status === 'idle') return problem?.kind === 'retrying';
  return status === 'busy' || status === 'waiting' || status === 'stalled';
}

/** It leaves out a problem that the hub holds against the session, which says nothing of its turn. */
export function ownProblemOf({ problem }: Session): Problem | undefined {
  return problem?.code ? undefined : problem;
}

/** It works out what happened to sessions from the states that hosts report. A repeat is no event. */
@Injectable()
export class SessionEvents extends EventEmitter<{
  /** The time is infinite if the worker had gone on by itself, since nobody need be at the desk then. */
  finished: [session: Session, workedMs: number];
  failed: [session: Session];
  stalled: [session: Session];
  /** It is still at work on its turn, but is retrying or limited. */
  'held-up': [session: Session, problem: Problem];
  /** The worker ended in the middle of a turn. */
  died: [session: Session];
}> {
  private readonly seen = new Map<string, Seen>();
  /** A host that comes back drops the sessions that are no longer live, and only later lists them as ended. */
  private readonly dropped = new QuickLRU<string, Seen>({ maxSize: 5000 });
  /** Each host had last been heard from at this time when the hub started. */
  private readonly heardUntil: Map<string, number | undefined>;

  constructor(private readonly directory: Directory) {
    super();
    this.heardUntil = new Map(directory.all().map(({ name, report }) => [name, report.lastSeenAt]));
    // The hub may have been down together with a host.
    for (const entry of directory.all())
      for (const { localId, status } of entry.live) {
        const session = { ...entry.sessions.get(localId)!, status };
        if (isWorking(session))
          this.seen.set(session.id, { session, workingSince: entry.report.lastSeenAt });
      }
    directory.on('sessions', ({ changed, removed }) => {
      for (const session of changed) this.compare(session);
      for (const id of removed) {
        const seen = this.seen.get(id);
        if (seen?.workingSince !== undefined) this.dropped.set(id, seen);
        this.seen.delete(id);
      }
    });
  }

  /** It gives them as they were when their host was last heard from. */
  workingOn(host: string): Session[] {
    return [...this.seen.values()]
      .map(({ session }) => session)
      .filter((session) => session.host === host && isWorking(session));
  }

  private compare(session: Session): void {
    const { id, status } = session;
    // What happened while the host was away is found by comparing with the state before it left.
    if (status === 'offline') return;
    const former = this.seen.get(id) ?? this.dropped.get(id);
    const wasDropped = this.dropped.delete(id);
    if (status === 'ended') {
      // A session that is resumed still shows its old failure, which is no news.
      if (hasFailed(session)) this.seen.set(id, { session });
      else this.seen.delete(id);
    } else if (isWorking(session))
      this.seen.set(id, { ...former, session, workingSince: former?.workingSince ?? Date.now() });
    else {
      // A limit that lifts is no ending: the answer is still to come.
      const isGoingOn =
        former?.stopped &&
        isAfterLimit(former.stopped, session) &&
        !hasNews(former.stopped, session);
      this.seen.set(id, { session, stopped: isGoingOn ? former.stopped : session });
    }
    if (!former) this.noteFirstSight(session);
    else if (isWorking(session)) this.compareWorking(former.session, session);
    else this.compareStopped(former, session, wasDropped);
  }

  /** A turn can go wrong while the hub or the host is away, or before its session is first reported. */
  private noteFirstSight(session: Session): void {
    const { host, status, updatedAt } = session;
    if (status === 'ended') return;
    const since = this.heardUntil.get(host) ?? this.directory.host(host)?.enrolled.joinedAt;
    if (updatedAt <= (since ?? Date.now())) return;
    if (isWorking(session)) this.compareWorking(undefined, session);
    else if (hasFailed(session)) this.emit('failed', session);
  }

  private compareWorking(before: Session | undefined, session: Session): void {
    const problem = ownProblemOf(session);
    // A dialog is announced as a request, whatever it is about.
    if (session.status === 'waiting') return;
    if (problem?.kind === 'retrying' || problem?.kind === 'limited') {
      if (before?.problem?.kind !== problem.kind || before.turn !== session.turn)
        this.emit('held-up', session, problem);
    } else if (session.status === 'stalled' && before?.status !== 'stalled')
      this.emit('stalled', session);
  }

  private compareStopped(former: Seen, session: Session, wasDropped: boolean): void {
    const { session: before, workingSince, stopped } = former;
    const wasWorking = workingSince !== undefined;
    if (session.status === 'ended') {
      if (!wasWorking) return;
      // Unseen, it may well have ended its turn first, and only its transcript knows.
      if (session.cutOff || !wasDropped) this.emit('died', session);
      else if (hasFailed(session)) this.emit('failed', session);
      else this.emit('finished', session, Date.now() - workingSince);
    } else if (hasFailed(session)) {
      if (wasWorking || !hasFailed(before) || before.turn !== session.turn)
        this.emit('failed', session);
    } else if (stopped && isAfterLimit(stopped, session)) {
      if (wasWorking || hasNews(stopped, session)) this.emit('finished', session, Infinity);
    } else if (wasWorking) {
      const isSequel =
        !!stopped?.reply && stopped.turn === session.turn && hasNews(stopped, session);
      this.emit('finished', session, isSequel ? Infinity : Date.now() - workingSince);
    }
  }
}

/** A turn that a person's denial ended has a problem too, but that person knows of it. */
function hasFailed(session: Session): boolean {
  const kind = ownProblemOf(session)?.kind;
  return !!session.failed || kind === 'limited' || kind === 'signed-out';
}

function isAfterLimit(stopped: Session, session: Session): boolean {
  return stopped.problem?.kind === 'limited' && stopped.turn === session.turn;
}

function hasNews(stopped: Session, session: Session): boolean {
  return stopped.replyId !== session.replyId;
}
