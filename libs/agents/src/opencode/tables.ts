import type { Database } from '#sqlite';

export interface SessionRow {
  id: string;
  directory: string;
  title: string;
  updatedAt: number;
}

export interface Info {
  role?: string;
  agent?: unknown;
  model?: { providerID?: unknown; modelID?: unknown };
  time?: { completed?: number };
  finish?: unknown;
  /** True on the answer that sums up a compacted history. */
  summary?: unknown;
  error?: { name?: unknown; data?: { message?: unknown } };
}

export interface Part {
  type?: string;
  text?: unknown;
  /** Added by OpenCode, such as the content of an attached file. */
  synthetic?: boolean;
  time?: { end?: number };
  /** On a compaction: the first of the earlier steps that it keeps. */
  tail_start_id?: unknown;
  tool?: unknown;
  callID?: unknown;
  state?: { status?: string; input?: Record<string, unknown>; output?: unknown; error?: unknown };
}

/** What OpenCode calls a message: a prompt, or one response of the model with its tool calls. */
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
const BATCH = 8;

/** Every query of OpenCode's store. Those for messages and parts all follow an index. */
export class Tables {
  private constructor(
    readonly path: string,
    private readonly database: Database,
  ) {}

  static async open(path: string): Promise<Tables> {
    // Loaded only now, since most users of this library never need SQLite.
    const { Database } = await import('#sqlite');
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

  step(session: string, id: string): Step | undefined {
    const row = this.database.get<Row>(`${STEPS} AND id = ?`, session, id);
    return row && this.withParts(row);
  }

  /** Newest first, from the end or from the step before `before`. */
  *backward(session: string, before?: Step): Generator<Step> {
    let from: Pick<Row, 'id' | 'at'> = before ?? { at: Number.MAX_SAFE_INTEGER, id: '' };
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
