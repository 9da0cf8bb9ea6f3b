import { closeSync, existsSync, openSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Libsql from 'libsql';
import { Refusal } from '#phrases';
import { isDamage } from './is-damage.js';

export type Value = string | number | boolean | null | undefined;

/**
 * Access to a SQLite file is synchronous, so that a transaction cannot interleave with anything else.
 * All use of libsql goes through here, because binding a boolean aborts the process.
 */
export class Database {
  private readonly statements = new Map<string, Libsql.Statement>();
  private onCommit: (() => void)[] | undefined;
  private isWritten = false;

  private constructor(
    private readonly connection: Libsql.Database,
    private readonly damaged?: (cause: string) => Error,
  ) {}

  /**
   * Creates the file, private to this user, and runs the migrations that it has not had yet.
   * Whatever meets damage, now or later, throws what `damaged` gives, since SQLite names no file.
   */
  static open(
    path: string,
    migrations: readonly string[],
    damaged = (cause: string): Error => new Refusal('file-damaged', { path, cause }),
  ): Database {
    // Closing a descriptor of a file that is in use would drop this process's locks on it.
    if (!existsSync(path)) closeSync(openSync(path, 'a', 0o600));
    const database = new Database(new Libsql(path), damaged);
    try {
      database.migrate(database.knownVersion(path, migrations), migrations);
    } catch (error) {
      database.close();
      throw error;
    }
    return database;
  }

  /** This is for another program's file, which is never created or changed. */
  static openReadOnly(path: string): Database {
    // libsql ignores its `readonly` option.
    return new Database(new Libsql(`${pathToFileURL(path).href}?mode=ro`));
  }

  /** Opens a file that may be in use, just for this one read. */
  static read<Result>(path: string, look: (database: Database) => Result): Result {
    const database = Database.openReadOnly(path);
    try {
      return look(database);
    } finally {
      database.close();
    }
  }

  /** Copies one state of a file that may be in use to a new file that is private to this user. */
  static copy(from: string, to: string, migrations: readonly string[]): void {
    Database.read(from, (source) => {
      source.knownVersion(from, migrations);
      closeSync(openSync(to, 'w', 0o600));
      source.run('VACUUM INTO ?', to);
    });
  }

  /** Columns that are NULL are left out of a row, to match optional members. */
  all<Row>(sql: string, ...values: Value[]): Row[] {
    const rows = this.watched(() => this.prepared(sql).all(bindable(values))) as object[];
    return rows.map(
      (row) => Object.fromEntries(Object.entries(row).filter(([, value]) => value !== null)) as Row,
    );
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.all<Row>(sql, ...values)[0];
  }

  /** Gives the number of rows changed. */
  run(sql: string, ...values: Value[]): number {
    return this.watched(() => this.prepared(sql).run(bindable(values)).changes);
  }

  /** A transaction inside another is part of the outer one. */
  transaction<Result>(work: () => Result): Result {
    if (this.onCommit) return work();
    const callbacks: (() => void)[] = [];
    let result: Result;
    this.exec('BEGIN IMMEDIATE');
    this.onCommit = callbacks;
    try {
      result = work();
      this.exec('COMMIT');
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

  /** This is for effects outside the database, which must not happen if the transaction fails. */
  afterCommit(callback: () => void): void {
    if (this.onCommit) this.onCommit.push(callback);
    else callback();
  }

  /** Leaves everything in the one file, so that a copy of it is whole. */
  close(): void {
    // SQLite would do this itself, but libsql stays connected until its statements are collected.
    if (this.isWritten) this.checkpoint();
    this.isWritten = false;
    this.statements.clear();
    this.connection.close();
  }

  private knownVersion(path: string, migrations: readonly string[]): number {
    const version = this.get<{ user_version: number }>('PRAGMA user_version')!.user_version;
    if (version > migrations.length) throw new Refusal('store-too-new', { path });
    return version;
  }

  private migrate(version: number, migrations: readonly string[]): void {
    // A kill during the switch to WAL would leave a rollback journal, which no read-only look gets past.
    if (this.get<{ journal_mode: string }>('PRAGMA journal_mode')!.journal_mode !== 'wal')
      this.exec('PRAGMA journal_mode = OFF');
    // Syncing is FULL because a confirmation or a journal entry must also survive a power cut.
    this.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON');
    for (const [index, migration] of migrations.entries()) {
      if (index < version) continue;
      this.transaction(() => this.exec(`${migration}; PRAGMA user_version = ${index + 1}`));
    }
    if (version < migrations.length) this.checkpoint();
    this.isWritten = true;
  }

  private checkpoint(): void {
    try {
      this.connection.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    } catch {
      // Nothing is lost, as on a full disk: the log stays, and is read at the next opening.
    }
  }

  private exec(sql: string): void {
    this.watched(() => this.connection.exec(sql));
  }

  private watched<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!this.damaged || !isDamage(error)) throw error;
      const { code, message } = error as NodeJS.ErrnoException;
      throw Object.assign(this.damaged(message), { code });
    }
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
