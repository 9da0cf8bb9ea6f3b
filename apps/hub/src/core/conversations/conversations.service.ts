import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import type { ConversationInfo, Language } from '#protocol';
import { declarationOf } from '#registry/actions';
import { Database } from '#sqlite';
import type { Caller, Person } from '../access/caller.js';
import { Directory } from '../fleet/directory.service.js';
import { ProposalEvents } from '../proposals/proposal.events.js';

/** What a conversation keeps across restarts. */
export interface Conversation {
  /** The current session. */
  pointer?: string;
  /** The proposal that a bare "yes" confirms. */
  offered?: string;
  /** True when a request has been announced since that proposal was shown. */
  contested?: boolean;
  /** The language that the person last wrote in. */
  language?: Language;
}

/** What was last shown. After a restart it is simply asked for again. */
export interface Shown {
  /** The codes of the requests that have been brought up. */
  requests: Set<string>;
  /** What the model is told of earlier turns. */
  history: { said: string; did?: string }[];
  lastMentioned?: string;
  /** When the person last chose the current session. */
  chosenAt?: number;
  /** What `more` does. */
  more?: object;
}

/** Each person has their own state in each conversation, even in a chat that they share. */
@Injectable()
export class Conversations {
  private readonly shownIn = new QuickLRU<string, Shown>({ maxSize: 1000 });
  private readonly startedAt = Date.now();

  constructor(
    private readonly database: Database,
    directory: Directory,
    proposals: ProposalEvents,
  ) {
    proposals.on('finishing', (proposal, { action, state, session }) => {
      const { authorId, replyTo, grant, createdAt } = proposal;
      if (declarationOf(action).target !== 'new-session' || state !== 'done' || grant) return;
      // A run may wait for hours, and must not undo a choice that was, or may have been, made meanwhile.
      const chosenAt = this.shownIn.peek(`${authorId} ${replyTo}`)?.chosenAt ?? this.startedAt;
      if (chosenAt > createdAt) return;
      database.run(
        'UPDATE conversations SET pointer = ? WHERE person_id = ? AND key = ?',
        session,
        authorId,
        replyTo,
      );
    });
    directory.on('moved', (from, to) =>
      database.run('UPDATE conversations SET pointer = ? WHERE pointer = ?', to, from),
    );
  }

  of({ person, via }: Caller): Conversation {
    const sql =
      'SELECT pointer, offered, contested, language FROM conversations WHERE person_id = ? AND key = ?';
    const row = this.database.get<Conversation>(sql, person.id, via);
    return { ...row, contested: !!row?.contested };
  }

  update(caller: Caller, changes: Conversation): void {
    const former = this.of(caller);
    if (
      Object.entries(changes).every(([name, value]) => former[name as keyof Conversation] === value)
    )
      return;
    const { pointer, offered, contested, language } = { ...former, ...changes };
    this.database.run(
      `INSERT INTO conversations (person_id, key, pointer, offered, contested, language)
       VALUES (?1, ?2, ?3, ?4, ?5, ?6)
       ON CONFLICT DO UPDATE SET pointer = ?3, offered = ?4, contested = ?5, language = ?6`,
      caller.person.id,
      caller.via,
      pointer,
      offered,
      contested,
      language,
    );
  }

  choose(caller: Caller, session: string): void {
    this.update(caller, { pointer: session });
    this.shown(caller).chosenAt = Date.now();
  }

  /** Most recently used first. */
  recent({ id }: Person): Omit<ConversationInfo, 'platform'>[] {
    const sql = `SELECT key, pointer AS current, updated_at AS updatedAt FROM conversations
                 WHERE person_id = ? AND updated_at IS NOT NULL ORDER BY updated_at DESC LIMIT 20`;
    return this.database.all(sql, id);
  }

  /** Writes only when the order changes or a minute has passed, to spare each turn a write. */
  touch({ person, via }: Caller): void {
    const [latest] = this.recent(person);
    if (latest?.key === via && Date.now() - latest.updatedAt < 60_000) return;
    const sql =
      'INSERT INTO conversations (person_id, key, updated_at) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET updated_at = ?3';
    this.database.run(sql, person.id, via, Date.now());
  }

  shown({ person, via }: Caller): Shown {
    const key = `${person.id} ${via}`;
    const shown = this.shownIn.get(key) ?? { history: [], requests: new Set<string>() };
    this.shownIn.set(key, shown);
    return shown;
  }
}
