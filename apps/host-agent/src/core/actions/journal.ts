import { existsSync } from 'node:fs';
import type { Outcome } from '#protocol';
import { damageIn, Database, filesOf, isDamage, setAside, type Value } from '#sqlite';
import { log } from '../log.js';

/** Says what to look for in a transcript, to settle an action that was cut short. */
export interface Evidence {
  localId: string;
  mark: number;
  text: string;
  /** It was meant for a running turn of this worker. */
  steered?: string;
  /** It went by the agent's own channel, which may record nothing until the model has it. */
  isHandedOver?: boolean;
}

const MIGRATIONS = [
  `CREATE TABLE actions (
     id TEXT PRIMARY KEY,
     started_at INTEGER NOT NULL,
     evidence TEXT,
     outcome TEXT
   ) STRICT`,
  // No action that began after this time is missing.
  'CREATE TABLE complete (since INTEGER NOT NULL) STRICT',
];

/** Entries are kept far longer than the hub ever asks about an action. */
const KEEP_MS = 30 * 86_400_000;

/** Records each action on disk before its first effect, so that none has it twice. */
export class Journal {
  private database: Database;

  constructor(private readonly path: string) {
    const damage = existsSync(path) && damageIn(path);
    this.database = damage ? this.replaceDamaged(damage) : open(path);
  }

  /** Says whether an action that was made at this time or later, and is not found, has surely had no effect. */
  covers(madeAt: number): boolean {
    const sql = 'SELECT 1 FROM complete WHERE since <= ?';
    return madeAt > Date.now() - KEEP_MS && this.all(sql, madeAt).length > 0;
  }

  find(id: string): { evidence?: Evidence; outcome?: Outcome } | undefined {
    const [row] = this.all<{ evidence?: string; outcome?: string }>(
      'SELECT evidence, outcome FROM actions WHERE id = ?',
      id,
    );
    return (
      row && {
        evidence: row.evidence === undefined ? undefined : (JSON.parse(row.evidence) as Evidence),
        outcome: row.outcome === undefined ? undefined : (JSON.parse(row.outcome) as Outcome),
      }
    );
  }

  /** Lists the messages that may have been pasted into this session's prompt and never sent. */
  unsettledTexts(localId: string): string[] {
    const sql = `SELECT evidence ->> 'text' AS text FROM actions WHERE evidence ->> 'localId' = ?`;
    return this.all<{ text: string }>(sql, localId).map(({ text }) => text);
  }

  begin(id: string, evidence?: Evidence): void {
    const sql = 'INSERT INTO actions (id, started_at, evidence) VALUES (?, ?, ?)';
    this.withRepair(() => {
      this.database.run(sql, id, Date.now(), evidence && JSON.stringify(evidence));
      // The entry goes into the file itself, since the loss of the log could not be noticed.
      this.database.all('PRAGMA wal_checkpoint(PASSIVE)');
    });
  }

  forget(id: string): void {
    this.run('DELETE FROM actions WHERE id = ?', id);
  }

  finish(id: string, outcome: Outcome): void {
    this.run(
      'UPDATE actions SET outcome = ?, evidence = iif(?, evidence, NULL) WHERE id = ?',
      JSON.stringify(outcome),
      outcome.state === 'unknown',
      id,
    );
  }

  close(): void {
    this.database.close();
  }

  private all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.withRepair(() => this.database.all<Row>(sql, ...values));
  }

  private run(sql: string, ...values: Value[]): void {
    this.withRepair(() => this.database.run(sql, ...values));
  }

  /** A damaged journal gives way to a new one, which `covers` nothing that came before it. */
  private withRepair<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!isDamage(error)) throw error;
      this.database.close();
      this.database = this.replaceDamaged('part of it could not be read');
      return work();
    }
  }

  private replaceDamaged(damage: string): Database {
    const folder = `${this.path}.damaged-${Date.now()}`;
    setAside(filesOf(this.path), folder);
    log.warn(
      `${this.path} was damaged (${damage}), and is now in ${folder}. An action that was under way will be reported as unknown.`,
    );
    return open(this.path);
  }
}

function open(path: string): Database {
  const database = Database.open(path, MIGRATIONS);
  database.run(
    `INSERT INTO complete SELECT coalesce((SELECT min(started_at) FROM actions), ?)
     WHERE NOT EXISTS (SELECT 1 FROM complete)`,
    Date.now(),
  );
  database.run('DELETE FROM actions WHERE started_at < ?', Date.now() - KEEP_MS);
  return database;
}
