import { Injectable } from '@nestjs/common';
import { LiveSettings } from '#config';
import { getSession, listSessions, useSession, type SessionFilter } from '#features/sessions';
import { Refusal } from '#phrases';
import { byUrgency, fold, needsPerson, type InputOf, type Page, type Session } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Conversations } from '../../core/conversations/conversations.service.js';
import { Rows } from '../../core/conversations/rows.service.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { Marks } from '../../core/fleet/marks.service.js';
import { filterFor } from '../../core/messenger/vocabulary.js';
import { parseFilter } from './list-filter.js';

const DAY_MS = 86_400_000;

@Injectable()
export class SessionsService {
  constructor(
    private readonly directory: Directory,
    private readonly conversations: Conversations,
    private readonly targets: Targets,
    private readonly rows: Rows,
    private readonly marks: Marks,
    private readonly settings: LiveSettings,
  ) {}

  @Handles(listSessions)
  list(
    caller: Caller,
    { limit = Infinity, continued, words, ...given }: InputOf<typeof listSessions>,
  ): Page<Session> {
    // Going by what was shown, not by position, neither repeats nor skips a session that moved.
    const earlier = continued ? this.rows.last(caller) : [];
    const seen = new Set(earlier);
    const matches = this.matcher(caller, this.withWords(caller, given, words));
    const marks = this.marks.of(caller.person);
    let found: Session[] = [];
    let last: Session | undefined;
    let count = 0;
    for (const entry of this.directory.hostsOf(caller.person)) {
      for (const plain of entry.sessions.values()) {
        const session =
          marks.size > 0 && marks.has(plain.id) ? { ...plain, ...marks.get(plain.id) } : plain;
        if (!matches(session) || (continued && seen.has(session.id))) continue;
        count++;
        // Sorting a whole fleet for its first page would cost ten times as much as this.
        if (last && byUrgency(session, last) >= 0) continue;
        if (found.push(session) >= 2 * limit)
          last = (found = found.sort(byUrgency).slice(0, limit)).at(-1);
      }
    }

    const sessions = found.sort(byUrgency).slice(0, limit);
    this.rows.note(caller, sessions, earlier.length);
    return { items: sessions, total: count };
  }

  @Handles(getSession)
  get(caller: Caller, { session }: InputOf<typeof getSession>): Session {
    return this.targets.readable(caller, session);
  }

  @Handles(useSession)
  use(caller: Caller, input: InputOf<typeof useSession>): Session {
    const session = this.get(caller, input);
    this.conversations.choose(caller, session.id);
    return session;
  }

  private withWords({ person }: Caller, given: SessionFilter, words?: string): SessionFilter {
    if (!words) return given;
    const hosts = this.directory.hostsOf(person);
    const meant = parseFilter(words, { filterFor: (word) => filterFor(hosts, word) });
    if (!meant) throw new Refusal('list-words-unknown', { words });
    return { ...given, ...meant };
  }

  private matcher({ person }: Caller, filter: SessionFilter): (session: Session) => boolean {
    const { host, owner, agent, project } = filter;
    if (host && !this.directory.hostsOf(person).some(({ name }) => name === host)) {
      throw new Refusal('host-unknown', { host });
    }
    const endedSince = Date.now() - this.settings.current.list.ended_days * DAY_MS;
    const isRecent = ({ status, updatedAt }: Session): boolean =>
      status !== 'ended' || updatedAt >= endedSince;
    return (session) =>
      (filter.all ||
        (!session.hidden &&
          (session.pinned || needsPerson(session) || (!session.headless && isRecent(session))))) &&
      (!filter.mine || session.owner === person.name) &&
      (!filter.status || session.status === filter.status) &&
      (!host || session.host === host) &&
      (!owner || session.owner === owner) &&
      (!agent || session.agent === agent) &&
      (!project || fold(session.project).includes(project));
  }
}
