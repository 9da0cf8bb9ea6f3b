import { Injectable } from '@nestjs/common';
import { splitSessionId } from '#protocol';
import { Database } from '#sqlite';
import { reaches } from '../access/caller.js';
import { People } from '../access/people.repository.js';
import { Directory } from '../fleet/directory.service.js';
import type { Chat } from './outbox.repository.js';

/** Neither can be a host's name or a session's id, which are the other scopes. */
export const OWNED = '*owned';
export const EVERYTHING = '*';

/** It holds the chats in which people have said `watch`. */
@Injectable()
export class Subscriptions {
  constructor(
    private readonly database: Database,
    private readonly people: People,
    private readonly directory: Directory,
  ) {
    directory.on('moved', (from, to) =>
      database.run('UPDATE OR IGNORE subscriptions SET scope = ? WHERE scope = ?', to, from),
    );
  }

  scopesOf({ personId, conversation }: Chat): string[] {
    return this.database
      .all<{ scope: string }>(
        'SELECT scope FROM subscriptions WHERE person_id = ? AND conversation = ?',
        personId,
        conversation,
      )
      .map(({ scope }) => scope);
  }

  isListening({ personId, conversation }: Chat): boolean {
    const sql =
      'SELECT 1 FROM subscriptions WHERE person_id = ? AND conversation = ? AND muted_until <= ?';
    return !!this.database.get(sql, personId, conversation, Date.now());
  }

  add(chat: Chat, scope: string): void {
    this.database.run(
      'INSERT OR IGNORE INTO subscriptions (person_id, conversation, scope) VALUES (?, ?, ?)',
      chat.personId,
      chat.conversation,
      scope,
    );
    this.mute(chat, 0);
  }

  /** Without a scope, it removes all of the chat's. */
  remove({ personId, conversation }: Chat, scope?: string): void {
    const sql =
      'DELETE FROM subscriptions WHERE person_id = ? AND conversation = ? AND scope = coalesce(?, scope)';
    this.database.run(sql, personId, conversation, scope);
  }

  mute({ personId, conversation }: Chat, until: number): void {
    this.database.run(
      'UPDATE subscriptions SET muted_until = ? WHERE person_id = ? AND conversation = ?',
      until,
      personId,
      conversation,
    );
  }

  /** These chats are to be told now about a session, or about a host given by its name. */
  following(session: string): Chat[] {
    const { host } = splitSessionId(session);
    const chats = this.database.all<Chat>(
      `SELECT DISTINCT person_id AS personId, conversation FROM subscriptions JOIN people ON people.id = person_id
       WHERE muted_until <= ? AND (scope IN (?, ?, ?) OR (scope = ? AND name = ?))`,
      Date.now(),
      EVERYTHING,
      host,
      session,
      OWNED,
      this.directory.host(host)?.enrolled.owner,
    );
    return chats.filter(({ personId }) => reaches(this.people.byId(personId)!, host));
  }
}
