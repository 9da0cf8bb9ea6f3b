import type { Outcome } from '#protocol';
import { Database } from '#sqlite';

/** What to look for in a transcript, to settle an action that was cut short. */
export interface Evidence {
  localId: string;
  mark: number;
  text: string;
}

const MIGRATIONS = [
  `CREATE TABLE actions (
     id TEXT PRIMARY KEY,
     started_at INTEGER NOT NULL,
     evidence TEXT,
     outcome TEXT
   ) STRICT`,
];

/** Far longer than the hub ever asks about an action. */
const KEEP_MS = 30 * 86_400_000;

/** Every action that has had an effect, on disk before that effect, so that none has it twice. */
export class Journal {
  private readonly database: Database;

  constructor(path: string) {
    this.database = Database.open(path, MIGRATIONS);
    this.database.run('DELETE FROM actions WHERE started_at < ?', Date.now() - KEEP_MS);
  }

  find(id: string): { evidence?: Evidence; outcome?: Outcome } | undefined {
    const row = this.database.get<{ evidence?: string; outcome?: string }>(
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

  /** The messages that may have been pasted into this session's prompt and never sent. */
  leftovers(localId: string): string[] {
    const sql = `SELECT evidence ->> 'text' AS text FROM actions WHERE evidence ->> 'localId' = ?`;
    return this.database.all<{ text: string }>(sql, localId).map(({ text }) => text);
  }

  begin(id: string, evidence?: Evidence): void {
    this.database.run(
      'INSERT INTO actions (id, started_at, evidence) VALUES (?, ?, ?)',
      id,
      Date.now(),
      evidence && JSON.stringify(evidence),
    );
  }

  forget(id: string): void {
    this.database.run('DELETE FROM actions WHERE id = ?', id);
  }

  finish(id: string, outcome: Outcome): void {
    this.database.run(
      'UPDATE actions SET outcome = ?, evidence = iif(?, evidence, NULL) WHERE id = ?',
      JSON.stringify(outcome),
      outcome.state === 'unknown',
      id,
    );
  }

  close(): void {
    this.database.close();
  }
}
