import type { Database } from '#sqlite';

export interface SessionRow {
  id: string;
  directory: string;
  title: string;
  updatedAt: number;
}

/** An outline is enough of a session or a subagent to tell whether it has changed. */
export interface Outline {
  id: string;
  createdAt: number;
  steps: number;
  stamp?: string;
}

export interface Info {
  role?: string;
  agent?: unknown;
  /** A response names the latest prompt that the model was given for it. */
  parentID?: unknown;
  model?: { providerID?: unknown; modelID?: unknown };
  time?: { completed?: number };
  modelID?: unknown;
  tokens?: {
    input?: unknown;
    output?: unknown;
    reasoning?: unknown;
    cache?: { read?: unknown; write?: unknown };
  };
  finish?: unknown;
  /** True on the reply that sums up a compacted history. */
  summary?: unknown;
  error?: { name?: unknown; data?: { message?: unknown; statusCode?: unknown } };
}

export interface Part {
  type?: string;
  text?: unknown;
  /** True when OpenCode added the part, as it does the content of an attached file. */
  synthetic?: boolean;
  /** The plugin notes this on a prompt, since the store does not say when a turn was running. */
  metadata?: { joinsTurn?: boolean };
  /** A command that starts a subagent has these in place of text. */
  command?: unknown;
  description?: unknown;
  time?: { end?: number };
  /** A compaction names the first of the earlier steps that it keeps. */
  tail_start_id?: unknown;
  tool?: unknown;
  callID?: unknown;
  state?: { status?: string; input?: Record<string, unknown>; output?: unknown; error?: unknown };
}

/** A step is what OpenCode calls a message: a prompt, or one response of the model with its tool calls. */
export interface Step {
  readonly id: string;
  readonly at: number;
  readonly info: Info;
  readonly parts: { id: string; at: number; part: Part }[];
}

interface Row {
  id: string;
  at: number;
  data: string;
}

const SESSIONS =
  'SELECT id, directory, title, time_updated AS updatedAt FROM session WHERE parent_id IS NULL';
const STEPS = 'SELECT id, time_created AS at, data FROM message WHERE session_id = ?';
/** Only the last steps ever change: the model's latest, and a prompt that is queued behind it. */
const OUTLINES = `
  SELECT id, time_created AS createdAt,
    (SELECT count(*) FROM message WHERE session_id = session.id) AS steps,
    (SELECT group_concat(id || ' ' || bytes || ' ' ||
        (SELECT total(octet_length(data)) FROM part WHERE message_id = latest.id))
      FROM (SELECT id, octet_length(data) AS bytes FROM message WHERE session_id = session.id
        ORDER BY time_created DESC, id DESC LIMIT 2) AS latest) AS stamp
  FROM session`;
const BATCH = 8;

/** This class has every query of OpenCode's store. Those for messages and parts all follow an index. */
export class Tables {
  private constructor(
    readonly path: string,
    private readonly database: Database,
  ) {}

  static async open(path: string): Promise<Tables> {
    // Loaded only now, since most users of this library never need SQLite.
    const { Database } = await import('./sqlite.js');
    return new Tables(path, Database.openReadOnly(path));
  }

  /** Changes whenever another process has committed. */
  version(): number {
    return this.database.get<{ data_version: number }>('PRAGMA data_version')!.data_version;
  }

  /** True for the moment between the making of the file and of its tables. */
  isBlank(): boolean {
    return !this.database.get("SELECT 1 FROM sqlite_master WHERE tbl_name NOT LIKE '%migration%'");
  }

  session(id: string): SessionRow | undefined {
    return this.database.get(`${SESSIONS} AND id = ?`, id);
  }

  sessionsSince(time: number): SessionRow[] {
    return this.database.all(`${SESSIONS} AND time_updated >= ? ORDER BY time_updated DESC`, time);
  }

  sessionCount(): number {
    return this.database.get<{ count: number }>(
      'SELECT count(*) AS count FROM session WHERE parent_id IS NULL',
    )!.count;
  }

  /** A store that an early version made has no such table. */
  todos(session: string): { content: unknown; status: unknown }[] {
    if (!this.database.get("SELECT 1 FROM sqlite_master WHERE name = 'todo'")) return [];
    const sql = 'SELECT content, status FROM todo WHERE session_id = ? ORDER BY position';
    return this.database.all(sql, session);
  }

  outline(id: string): Outline | undefined {
    return this.database.get(`${OUTLINES} WHERE id = ?`, id);
  }

  /** Returns the next few, in the order of their ids. */
  outlines(after: string): Outline[] {
    return this.database.all(`${OUTLINES} WHERE id > ? ORDER BY id LIMIT 100`, after);
  }

  /** Returns the session that a subagent works for, however indirectly, and where it does so. */
  ancestry(id: string): { localId: string; isSubagent: boolean; cwd?: string } {
    const line = this.database.all<{ id: string; parent?: string; directory: string }>(
      `WITH RECURSIVE line AS (
         SELECT id, parent_id AS parent, directory FROM session WHERE id = ?
         UNION SELECT session.id, parent_id, session.directory FROM session, line WHERE session.id = parent)
       SELECT * FROM line`,
      id,
    );
    const localId = line.at(-1)?.parent ?? line.at(-1)?.id ?? id;
    return { localId, isSubagent: localId !== id, cwd: line[0]?.directory };
  }

  stepsFrom(session: string, { at, id }: Pick<Step, 'id' | 'at'>): number {
    const sql =
      'SELECT count(*) AS count FROM message WHERE session_id = ? AND (time_created, id) >= (?, ?)';
    return this.database.get<{ count: number }>(sql, session, at, id)!.count;
  }

  /** Yields the steps oldest first, from the start or from that very step. */
  *forward(session: string, first: Pick<Step, 'id' | 'at'> = { at: 0, id: '' }): Generator<Step> {
    for (let from: typeof first | undefined = first; from;) {
      const rows: Row[] = this.database.all<Row>(
        `${STEPS} AND (time_created, id) >= (?, ?) ORDER BY time_created, id LIMIT ${BATCH + 1}`,
        session,
        from.at,
        from.id,
      );
      for (const row of rows.slice(0, BATCH)) yield this.withParts(row);
      from = rows[BATCH];
    }
  }

  step(session: string, id: string): Step | undefined {
    const row = this.database.get<Row>(`${STEPS} AND id = ?`, session, id);
    return row && this.withParts(row);
  }

  /** Returns the first of the steps that `/undo` took back. Their rows stay until the next prompt. */
  firstUndone(session: string): Pick<Step, 'id' | 'at'> | undefined {
    return this.database.get(
      `SELECT message.id, message.time_created AS at
       FROM session JOIN message ON message.id = revert ->> 'messageID'
       WHERE session.id = ? AND revert ->> 'partID' IS NULL`,
      session,
    );
  }

  /** Yields the steps newest first, from the last that stands or from the step before `before`. */
  *backward(session: string, before?: Step): Generator<Step> {
    let from = before ?? this.firstUndone(session) ?? { at: Number.MAX_SAFE_INTEGER, id: '' };
    for (;;) {
      const rows = this.database.all<Row>(
        `${STEPS} AND (time_created, id) < (?, ?) ORDER BY time_created DESC, id DESC LIMIT ${BATCH}`,
        session,
        from.at,
        from.id,
      );
      for (const row of rows) yield this.withParts(row);
      if (rows.length < BATCH) return;
      from = rows.at(-1)!;
    }
  }

  /** The reads see one state of the store, whatever is written meanwhile. */
  snapshot<Result>(read: () => Result): Result {
    return this.database.snapshot(read);
  }

  close(): void {
    this.database.close();
  }

  private withParts({ id, at, data }: Row): Step {
    const parts = this.database.all<Row>(
      'SELECT id, time_created AS at, data FROM part WHERE message_id = ? ORDER BY id',
      id,
    );
    return {
      id,
      at,
      info: objectIn(data),
      parts: parts.map((row) => ({ id: row.id, at: row.at, part: objectIn(row.data) })),
    };
  }
}

function objectIn(json: string): object {
  return (JSON.parse(json) as object | null) ?? {};
}
