import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { LiveSettings } from '#config';
import { phrase } from '#phrases';
import { type Phrase, type Problem, type Session, type WorkerRequest } from '#protocol';
import { declarationOf } from '#registry/actions';
import { hasBackgroundWork, labelOf } from '#wording';
import { Directory } from '../fleet/directory.service.js';
import { log } from '../log.js';
import { ActionRecords } from '../proposals/actions.repository.js';
import { ProposalRecords } from '../proposals/proposals.repository.js';
import { Requests } from '../proposals/requests.service.js';
import { FollowUps } from './follow-ups.service.js';
import { Outbox, type Chat } from './outbox.repository.js';
import { isWorking, ownProblemOf, SessionEvents } from './session-events.service.js';
import { StoppedTurns } from './stopped-turns.service.js';
import { Subscriptions } from './subscriptions.repository.js';
import { newsOfProblem, turnKey, TurnNotices } from './turn-notices.service.js';

const SESSIONS_NAMED = 5;

/** It tells those who follow a session when it needs them, finishes, is held up or fails. */
@Injectable()
export class WatchNotices extends EventEmitter<{
  /** Consoles get the same news in one line. */
  alert: [{ host: string; session?: string; phrase: Phrase }];
}> {
  private readonly knownRequests = new Set<string>();

  constructor(
    private readonly settings: LiveSettings,
    private readonly directory: Directory,
    private readonly subscriptions: Subscriptions,
    private readonly followUps: FollowUps,
    private readonly turns: TurnNotices,
    private readonly outbox: Outbox,
    private readonly requests: Requests,
    private readonly actions: ActionRecords,
    private readonly proposals: ProposalRecords,
    private readonly events: SessionEvents,
    private readonly stopped: StoppedTurns,
  ) {
    super();
    events.on('finished', (session, workedMs) => {
      // A short turn means that somebody is at the desk.
      const isLong = workedMs >= settings.current.notify.finished_after_seconds * 1000;
      if (isLong || followUps.waitingOn(session.id).length > 0) this.tellEnding(session);
    });
    events.on('failed', (session) => this.tellEnding(session));
    // One retry is no news.
    events.on('held-up', (session, { kind }) =>
      this.later(kind === 'retrying' ? this.graceMs : 0, () => this.tellHeldUp(session, kind)),
    );
    events.on('died', (session) => {
      const isOurDoing = actions
        .openOn(session.id)
        .some((action) => declarationOf(action).endsWorker);
      if (isOurDoing) return;
      const news = phrase('notice-died', { label: labelOf(session) });
      this.tell(session, `${turnKey(session.id, session.turn)} died`, news);
      followUps.drop(session);
    });
    events.on('stalled', (session) => {
      const values = { label: labelOf(session), handle: session.handle };
      this.tell(
        session,
        `stalled ${session.id} ${session.revision}`,
        phrase('notice-stalled', values),
      );
    });
    requests.on('changed', () => this.noteRequests());
    directory.on('host', (name) => this.later(this.graceMs, () => this.tellOffline(name)));
  }

  private get graceMs(): number {
    return this.settings.current.notify.grace_seconds * 1000;
  }

  private audience(session: string): Chat[] {
    return [...this.subscriptions.following(session), ...this.followUps.waitingOn(session)];
  }

  private tell({ id, host }: Session, key: string, news: Phrase): void {
    this.emit('alert', { host, session: id, phrase: news });
    for (const chat of this.audience(id))
      this.outbox.addOnce(chat, key, { phrases: [news], hosts: [host], about: [id] });
  }

  private tellEnding(session: Session): void {
    const { id, host, turn } = session;
    const wasStopped = this.stopped.stopperOf(id, turn) !== undefined;
    if (!wasStopped || session.failed) this.alertOf(session);
    const chats = this.subscriptions.following(id);
    if (chats.length === 0) return;
    this.turns
      .about(session, turn)
      .then((news) => {
        if (news && !(news.isBare && wasStopped))
          for (const chat of chats) this.outbox.addOnce(chat, news.key, news.notice);
      })
      .catch((error: unknown) => log.failure(`Reading a reply from ${host}`, error));
  }

  private tellHeldUp({ id, turn }: Session, kind: Problem['kind']): void {
    const session = this.directory.session(id);
    if (!session || !isWorking(session) || session.turn !== turn || session.problem?.kind !== kind)
      return;
    this.alertOf(session);
    const { key, notice } = newsOfProblem(session, session.problem);
    for (const chat of [...this.audience(id), ...this.authorsWaitingOn(id)])
      this.outbox.addOnce(chat, key, notice);
  }

  private alertOf(session: Session): void {
    const well = hasBackgroundWork(session) ? 'background' : 'finished';
    const kind = ownProblemOf(session)?.kind ?? (session.failed ? 'failed' : well);
    const news = phrase(`alert-${kind}`, { label: labelOf(session) });
    this.emit('alert', { host: session.host, session: session.id, phrase: news });
  }

  private noteRequests(): void {
    const open = this.requests.all();
    const fresh = open.filter(({ code }) => !this.knownRequests.has(code));
    this.knownRequests.clear();
    for (const { code } of open) this.knownRequests.add(code);
    for (const request of fresh) {
      const { host, session, label, since } = request;
      this.emit('alert', { host, session, phrase: phrase('alert-request', { label }) });
      // A request can open before the hub hears that the send which caused it was delivered.
      const senders = this.authorsWaitingOn(session);
      const isFromChat = senders.length + this.followUps.waitingOn(session).length > 0;
      this.later(isFromChat ? 0 : since + this.graceMs - Date.now(), () =>
        this.tellRequest(request, senders),
      );
    }
  }

  private tellRequest({ code, host, session }: WorkerRequest, senders: Chat[]): void {
    if (this.requests.of(session)?.code !== code) return;
    for (const chat of [...this.audience(session), ...senders]) {
      this.outbox.addOnce(chat, `request ${code}`, {
        phrases: [],
        request: { code, session },
        hosts: [host],
      });
    }
  }

  private tellOffline(host: string): void {
    const { isOnline, report } = this.directory.host(host) ?? {};
    const hasBeenAway = Date.now() - (report?.lastSeenAt ?? Infinity) >= this.graceMs - 100;
    if (isOnline || !hasBeenAway) return;
    const waitedFor = this.actions.openTargets(host);
    const ids = [...new Set([...this.events.workingOn(host).map(({ id }) => id), ...waitedFor])];
    if (ids.length === 0) return;

    const labels = ids.slice(0, SESSIONS_NAMED).map((id) => this.directory.labelOf(id));
    const news = phrase('notice-offline', {
      host,
      sessions: labels.join(', ') + (ids.length > SESSIONS_NAMED ? ', …' : ''),
    });
    this.emit('alert', { host, phrase: news });
    const chats = [host, ...ids].flatMap((id) => [
      ...this.audience(id),
      ...this.authorsWaitingOn(id),
    ]);
    for (const chat of chats)
      this.outbox.addOnce(chat, `offline ${host} ${report?.lastSeenAt}`, {
        phrases: [news],
        hosts: [host],
        about: ids,
      });
  }

  /** These chats confirmed actions on the session that have not finished. */
  private authorsWaitingOn(session: string): Chat[] {
    return this.actions.openOn(session).flatMap(({ proposalId }) => {
      const { authorId, replyTo } = this.proposals.find(proposalId)!;
      return replyTo ? [{ personId: authorId, conversation: replyTo }] : [];
    });
  }

  private later(ms: number, work: () => void): void {
    setTimeout(() => log.guard('A notice', work), Math.max(0, ms)).unref();
  }
}
