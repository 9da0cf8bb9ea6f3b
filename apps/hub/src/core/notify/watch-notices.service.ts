import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { LiveSettings } from '#config';
import { phrase } from '#phrases';
import { type Phrase, type Session, type WorkerRequest } from '#protocol';
import { declarationOf } from '#registry/actions';
import { labelOf } from '#wording';
import { Directory } from '../fleet/directory.service.js';
import { log } from '../log.js';
import { ActionRecords } from '../proposals/actions.repository.js';
import { ProposalRecords } from '../proposals/proposals.repository.js';
import { Requests } from '../proposals/requests.service.js';
import { FollowUps } from './follow-ups.service.js';
import { Outbox, type Chat } from './outbox.repository.js';
import { SessionEvents } from './session-events.service.js';
import { Subscriptions } from './subscriptions.repository.js';
import { turnKey, TurnNotices } from './turn-notices.service.js';

const SESSIONS_NAMED = 5;

/** It tells those who follow a session when it needs them, finishes, stalls or fails. */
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
  ) {
    super();
    events.on('finished', (session, workedMs) => {
      // A short turn means that somebody is at the desk.
      const isLong = workedMs >= settings.current.notify.finished_after_seconds * 1000;
      if (isLong || followUps.waitingOn(session.id).length > 0)
        this.tellEnding(session, 'alert-finished');
    });
    events.on('failed', (session) => this.tellEnding(session, 'alert-failed'));
    events.on('died', (session) => {
      const isOurDoing = actions
        .openOn(session.id)
        .some((action) => declarationOf(action).endsWorker);
      if (!isOurDoing)
        this.tell(
          session,
          turnKey(session.id, session.turn),
          phrase('notice-died', { label: labelOf(session) }),
        );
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
      this.outbox.addOnce(chat, key, { phrases: [news], hosts: [host] });
  }

  private tellEnding(session: Session, alert: 'alert-finished' | 'alert-failed'): void {
    const { id, host, turn } = session;
    this.emit('alert', { host, session: id, phrase: phrase(alert, { label: labelOf(session) }) });
    const chats = this.subscriptions.following(id);
    if (chats.length === 0) return;
    this.turns
      .about(session, turn)
      .then((notice) =>
        chats.forEach((chat) => notice && this.outbox.addOnce(chat, turnKey(id, turn), notice)),
      )
      .catch((error: unknown) => log.failure(`Reading a reply from ${host}`, error));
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

    const handles = ids
      .slice(0, SESSIONS_NAMED)
      .map((id) => this.directory.session(id)?.handle ?? id);
    const news = phrase('notice-offline', {
      host,
      sessions: handles.join(', ') + (ids.length > SESSIONS_NAMED ? ', …' : ''),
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
