import { closeSync, openSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Libsql from 'libsql';
import { Refusal } from '#text';

export type Value = string | number | boolean | null | undefined;

/**
 * A SQLite file, synchronous so that a transaction cannot interleave with anything else.
 * All use of libsql goes through here, because binding a boolean aborts the process.
 */
export class Database {
  private readonly statements = new Map<string, Libsql.Statement>();
  private onCommit: (() => void)[] | undefined;

  private constructor(private readonly connection: Libsql.Database) {}

  /** Creates the file, private to this user, and runs the migrations that it has not had yet. */
  static open(path: string, migrations: readonly string[]): Database {
    closeSync(openSync(path, 'a', 0o600));
    const database = new Database(new Libsql(path));
    const version = database.knownVersion(path, migrations);
    // FULL, because a confirmation or a journal entry must also survive a power cut.
    database.connection.exec(
      'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON',
    );
    for (const [index, migration] of migrations.entries()) {
      if (index < version) continue;
      database.transaction(() =>
        database.connection.exec(`${migration}; PRAGMA user_version = ${index + 1}`),
      );
    }
    return database;
  }

  /** For another program's file, which is never created or changed. */
  static openReadOnly(path: string): Database {
    // libsql ignores its `readonly` option.
    return new Database(new Libsql(`${pathToFileURL(path).href}?mode=ro`));
  }

  /** One state of a file that may be in use, as a new file that is private to this user. */
  static copy(from: string, to: string, migrations: readonly string[]): void {
    const source = Database.openReadOnly(from);
    source.knownVersion(from, migrations);
    try {
      closeSync(openSync(to, 'w', 0o600));
      source.run('VACUUM INTO ?', to);
    } finally {
      source.close();
    }
  }

  /** Columns that are NULL are left out of a row, to match optional members. */
  all<Row>(sql: string, ...values: Value[]): Row[] {
    const rows = this.prepared(sql).all(bindable(values)) as Record<string, unknown>[];
    return rows.map(
      (row) => Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as Row,
    );
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** Gives the number of rows changed. */
  run(sql: string, ...values: Value[]): number {
    return this.prepared(sql).run(bindable(values)).changes;
  }

  /** A transaction inside another is part of the outer one. */
  transaction<Result>(work: () => Result): Result {
    if (this.onCommit) return work();
    const callbacks: (() => void)[] = [];
    let result: Result;
    this.connection.exec('BEGIN IMMEDIATE');
    this.onCommit = callbacks;
    try {
      result = work();
      this.connection.exec('COMMIT');
    } catch (error) {
      // SQLite has already rolled back after some errors, such as a full disk.
      if (this.connection.inTransaction) this.connection.exec('ROLLBACK');
      throw error;
    } finally {
      this.onCommit = undefined;
    }
    for (const callback of callbacks) callback();
    return result;
  }

  /** The reads see one state of the file, and take no lock that a writer would wait for. */
  snapshot<Result>(read: () => Result): Result {
    this.connection.exec('BEGIN');
    try {
      return read();
    } finally {
      if (this.connection.inTransaction) this.connection.exec('ROLLBACK');
    }
  }

  /** For effects outside the database, which must not happen if the transaction fails. */
  afterCommit(callback: () => void): void {
    if (this.onCommit) this.onCommit.push(callback);
    else callback();
  }

  close(): void {
    this.statements.clear();
    this.connection.close();
  }

  private knownVersion(path: string, migrations: readonly string[]): number {
    const version = this.get<{ user_version: number }>('PRAGMA user_version')!.user_version;
    if (version <= migrations.length) return version;
    this.close();
    throw new Refusal('store-too-new', { path });
  }

  private prepared(sql: string): Libsql.Statement {
    let statement = this.statements.get(sql);
    if (!statement) this.statements.set(sql, (statement = this.connection.prepare(sql)));
    return statement;
  }
}

function bindable(values: Value[]): (string | number | null)[] {
  return values.map((value) => (typeof value === 'boolean' ? Number(value) : (value ?? null)));
}
