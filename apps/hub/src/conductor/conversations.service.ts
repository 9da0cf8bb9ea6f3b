import { Injectable } from '@nestjs/common';
import QuickLRU from 'quick-lru';
import type { Intent, Language } from '#protocol';
import { Database } from '#sqlite';
import type { Caller } from '../access/caller.js';
import { Directory } from '../fleet/directory.service.js';

/** What a conversation keeps across restarts. */
export interface Conversation {
  /** The current session. */
  pointer?: string;
  /** The proposal that a bare "yes" confirms. */
  offered?: string;
  /** The language that the person last wrote in. */
  language?: Language;
}

/** What was last shown. After a restart it is simply asked for again. */
export interface Shown {
  /** The sessions of the last list, by row. */
  rows: string[];
  /** What `more` does. */
  more?: Intent;
}

/** Each person has their own state in each conversation, even in a chat that they share. */
@Injectable()
export class Conversations {
  private readonly shownIn = new QuickLRU<string, Shown>({ maxSize: 1000 });

  constructor(
    private readonly database: Database,
    directory: Directory,
  ) {
    directory.on('moved', (from, to) =>
      database.run('UPDATE conversations SET pointer = ? WHERE pointer = ?', to, from),
    );
  }

  of({ person, via }: Caller): Conversation {
    const sql =
      'SELECT pointer, offered, language FROM conversations WHERE person_id = ? AND key = ?';
    return this.database.get<Conversation>(sql, person.id, via) ?? {};
  }

  update(caller: Caller, changes: Conversation): void {
    const former = this.of(caller);
    const { pointer, offered, language } = { ...former, ...changes };
    if (pointer === former.pointer && offered === former.offered && language === former.language) {
      return;
    }
    this.database.run(
      `INSERT INTO conversations (person_id, key, pointer, offered, language) VALUES (?1, ?2, ?3, ?4, ?5)
       ON CONFLICT DO UPDATE SET pointer = ?3, offered = ?4, language = ?5`,
      caller.person.id,
      caller.via,
      pointer,
      offered,
      language,
    );
  }

  shown({ person, via }: Caller): Shown {
    const key = `${person.id} ${via}`;
    const shown = this.shownIn.get(key) ?? { rows: [] };
    this.shownIn.set(key, shown);
    return shown;
  }
}
