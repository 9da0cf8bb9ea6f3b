import { Injectable } from '@nestjs/common';
import type { ConversationInfo, Language } from '#protocol';
import { Database } from '#sqlite';
import type { Chat } from '../notify/outbox.repository.js';

/** A conversation keeps this across restarts. */
export interface ConversationRecord {
  /** This is the id of the current session. */
  pointer?: string;
  /** The person last wrote in this language. */
  language?: Language;
  /** `BareYes` alone reads and writes these two. */
  offered?: string;
  requiresCode?: boolean;
}

@Injectable()
export class ConversationRecords {
  constructor(private readonly database: Database) {}

  find({ personId, conversation }: Chat): ConversationRecord {
    const sql = `SELECT pointer, offered, contested AS requiresCode, language FROM conversations
                 WHERE person_id = ? AND key = ?`;
    const row = this.database.get<ConversationRecord>(sql, personId, conversation);
    return { ...row, requiresCode: !!row?.requiresCode };
  }

  /** Most exchanges change nothing, and are spared the write. */
  update(chat: Chat, changes: ConversationRecord): void {
    const former = this.find(chat);
    const names = Object.keys(changes) as (keyof ConversationRecord)[];
    if (names.every((name) => former[name] === changes[name])) return;
    const { pointer, offered, requiresCode, language } = { ...former, ...changes };
    this.database.run(
      `INSERT INTO conversations (person_id, key, pointer, offered, contested, language)
       VALUES (?1, ?2, ?3, ?4, ?5, ?6)
       ON CONFLICT DO UPDATE SET pointer = ?3, offered = ?4, contested = ?5, language = ?6`,
      chat.personId,
      chat.conversation,
      pointer,
      offered,
      requiresCode,
      language,
    );
  }

  /** It changes nothing for a conversation that was never stored. */
  setPointer(personId: number, conversation: string | undefined, session?: string): void {
    const sql = 'UPDATE conversations SET pointer = ? WHERE person_id = ? AND key = ?';
    this.database.run(sql, session, personId, conversation);
  }

  movePointers(from: string, to: string): void {
    this.database.run('UPDATE conversations SET pointer = ? WHERE pointer = ?', to, from);
  }

  /** The most recently used comes first. */
  recent(personId: number): Omit<ConversationInfo, 'platform'>[] {
    const sql = `SELECT key, pointer AS current, updated_at AS updatedAt FROM conversations
                 WHERE person_id = ? AND updated_at IS NOT NULL ORDER BY updated_at DESC LIMIT 20`;
    return this.database.all(sql, personId);
  }

  touch({ personId, conversation }: Chat): void {
    const sql = `INSERT INTO conversations (person_id, key, updated_at) VALUES (?1, ?2, ?3)
                 ON CONFLICT DO UPDATE SET updated_at = ?3`;
    this.database.run(sql, personId, conversation, Date.now());
  }
}
