import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { Refusal } from '#phrases';
import { splitSessionId, type LocalRequest, type Session, type WorkerRequest } from '#protocol';
import { labelOf } from '#wording';
import { reaches, type Person } from '../access/caller.js';
import { Directory, type FleetChange } from '../fleet/directory.service.js';
import { log } from '../log.js';
import { shownScreen } from './dialog-screen.js';
import { RequestCodes } from './requests.repository.js';

const RETRY_MS = 2000;

interface Open {
  /** The host knows it by this id. */
  readonly id: string;
  readonly request: WorkerRequest;
}

/** It knows the requests that workers have open, and gives each a code. */
@Injectable()
export class Requests extends EventEmitter<{ changed: [host: string] }> {
  private readonly bySession = new Map<string, Open>();

  constructor(
    private readonly codes: RequestCodes,
    private readonly directory: Directory,
  ) {
    super();
    directory.on('sessions', (change) => this.note(change));
  }

  /** The oldest comes first. */
  all(): WorkerRequest[] {
    return [...this.bySession.values()]
      .map(({ request }) => request)
      .sort((a, b) => a.since - b.since);
  }

  visibleTo(person: Person): WorkerRequest[] {
    return this.all().filter(({ host }) => reaches(person, host));
  }

  of(session: string): WorkerRequest | undefined {
    return this.bySession.get(session)?.request;
  }

  /** It refuses a code whose request is no longer the one that its session has open. */
  open(person: Person, code: string): Open {
    const session = this.codes.sessionOf(code);
    const host = session && splitSessionId(session).host;
    if (!host || !reaches(person, host)) throw new Refusal('request-unknown', { code });
    const open = this.bySession.get(session);
    if (open?.request.code === code) return open;
    throw this.directory.host(host)?.isOnline
      ? new Refusal('already-answered')
      : new Refusal('host-away', { host });
  }

  private note({ host, changed, removed }: FleetChange): void {
    const isAsking = (session: Session): LocalRequest | undefined =>
      session.status === 'waiting'
        ? this.directory.host(host)?.requestOf(session.localId)
        : undefined;
    const differences = removed.map((id) => this.bySession.delete(id));
    for (const session of changed) {
      try {
        differences.push(this.update(session, isAsking(session)));
      } catch (error) {
        // Its code could not be stored, and a waiting worker will not report again.
        log.failure('Giving a request its code', error);
        const again = (): void =>
          this.note({
            host,
            changed: [this.directory.session(session.id) ?? []].flat(),
            removed: [],
          });
        setTimeout(again, RETRY_MS).unref();
      }
    }
    if (differences.includes(true)) this.emit('changed', host);
  }

  private update(session: Session, local: LocalRequest | undefined): boolean {
    if (!local) return this.bySession.delete(session.id);
    const former = this.bySession.get(session.id);
    const { id, ...content } = local;
    const { code, since } =
      former?.id === id ? former.request : this.codes.findOrIssue(session.id, id);
    const request = {
      code,
      since,
      host: session.host,
      session: session.id,
      label: labelOf(session),
      ...content,
      ...(local.kind === 'unknown' && {
        detail: shownScreen(local.detail),
        terminal: ['tmux', 'native'].includes(session.control) ? session.handle : undefined,
      }),
    };
    this.bySession.set(session.id, { id, request });
    return !isDeepStrictEqual(former?.request, request);
  }
}
