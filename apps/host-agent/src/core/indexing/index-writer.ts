import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { AgentAdapter, Archive, Batch, Log, Provenance } from '#agents';
import type { Database } from '#sqlite';
import { log as hostLog } from '../log.js';
import type { Policy } from '../policy/policy.js';
import { addEntries, clearEntries } from './entries.js';
import { addToLedger } from './ledger-entries.js';
import type { Stores } from './stores.js';

/** A job is a log that the index is behind with. */
export interface Job {
  readonly agent: string;
  readonly archive: Archive;
  readonly key: string;
  /** This is absent when the log is gone. */
  readonly log?: Log;
}

interface Row extends Pick<Provenance, 'cwd' | 'movedTo'> {
  id: number;
  stamp?: string;
  cursor?: string;
  bytes: number;
  isWithheld: number;
}

/** However little a log holds, it costs as much as this many bytes. */
const LOG_BYTES = 20_000;
const LOGS_AT_ONCE = 200;

/** Brings the index up to date with the agents' archives, one transaction for each batch. */
export class IndexWriter {
  private readonly database: Database;
  private readonly ledger: Database;

  constructor(
    { index, ledger }: Stores,
    private readonly policy: Policy,
  ) {
    [this.database, this.ledger] = [index, ledger];
  }

  /** Looks at every log's stamp, and at none's content. */
  async survey(adapters: readonly AgentAdapter[]): Promise<Job[]> {
    this.reviewExclusions();
    const jobs: Job[] = [];
    for (const agent of new Set(adapters.map(({ name }) => name))) {
      // An agent has an archive for each of its folders.
      const archives = adapters.flatMap(({ name, archive }) => (name === agent && archive) || []);
      if (archives.length === 0) continue;
      const stamps = this.stampsOf(agent);
      const unseen = new Set(stamps.keys());
      try {
        let count = 0;
        for (const archive of archives)
          for await (const log of archive.logs()) {
            if (stamps.get(log.key) !== log.stamp) jobs.push({ agent, archive, key: log.key, log });
            unseen.delete(log.key);
            if (++count % LOGS_AT_ONCE === 0) await yieldToEventLoop();
          }
        for (const key of unseen) jobs.push({ agent, archive: archives[0]!, key });
      } catch (error) {
        hostLog.failure(`Listing ${agent} sessions to index`, error);
      }
    }
    return jobs;
  }

  isCurrent(job: Job): boolean {
    return this.rowOf(job)?.stamp === job.log?.stamp;
  }

  /** The cost is in bytes, whether of reading or of removing what was read. */
  async cost(job: Job): Promise<number> {
    const { archive, log } = job;
    const row = this.rowOf(job);
    const backlog =
      log && row?.cursor && !this.hasExclusionChanged(row)
        ? await archive.backlog(log, row.cursor).catch(() => 0)
        : undefined;
    return LOG_BYTES + (backlog ?? (row?.bytes ?? 0) + (log?.bytes ?? 0));
  }

  /** Has the next survey try again the logs that could not be read. */
  forgetFailures(): void {
    this.database.run('UPDATE logs SET stamp = NULL WHERE is_unreadable');
  }

  /** A log that cannot be read is noted and passed over. A failure of the index itself is thrown. */
  async runJob(job: Job): Promise<void> {
    const { agent, archive, log } = job;
    if (!log) return this.database.transaction(() => this.remove(job));
    for (let isReleased = false; ;) {
      const row = this.rowOf(job);
      const mustRestart: boolean =
        !!row?.isWithheld && this.hasExclusionChanged(row) && !isReleased;
      if (row?.stamp === log.stamp && !mustRestart) return;
      isReleased ||= mustRestart;
      const batch = await archive
        .read(log, mustRestart ? undefined : row?.cursor)
        .catch((error: unknown) => hostLog.failure(`Indexing a ${agent} session`, error));
      if (!batch) return this.noteFailure(job, log);
      this.database.transaction(() => {
        // An earlier host-agent's indexer may be writing its last batch.
        if (this.rowOf(job)?.cursor === row?.cursor) this.write(job, log, batch, isReleased);
      });
      await yieldToEventLoop();
    }
  }

  private noteFailure({ agent }: Job, { key, stamp, createdAt }: Log): void {
    this.database.run(
      `INSERT INTO logs (agent, key, stamp, bytes, created_at, is_unreadable) VALUES (?1, ?2, ?3, 0, ?4, 1)
       ON CONFLICT DO UPDATE SET stamp = ?3, is_unreadable = 1`,
      agent,
      key,
      stamp,
      createdAt,
    );
  }

  private write(job: Job, log: Log, batch: Batch, isReleased: boolean): void {
    const { localId, isSubagent, call, twin, cwd, movedTo, context, window, model } =
      batch.provenance;
    const { respondedAt, quotas } = batch.provenance;
    if (batch.isFirst) this.remove(job);
    // On its way to a directory that is allowed, a session may pass through one that is not.
    const isWithheld = (batch.isLast || !isReleased) && this.excludes(batch.provenance);
    const row = this.database.get<Row>(
      `INSERT INTO logs (agent, key, stamp, cursor, bytes, created_at, local_id, is_subagent, call,
         twin, cwd, moved_to, context, context_window, model, responded_at, quotas)
       VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15, ?16, ?17)
       ON CONFLICT DO UPDATE SET stamp = ?3, cursor = ?4, bytes = ?5, local_id = ?7, twin = ?10,
         cwd = ?11, moved_to = ?12, context = coalesce(?13, context),
         context_window = coalesce(?14, context_window), model = coalesce(?15, model),
         responded_at = ?16, quotas = ?17, is_unreadable = 0
       RETURNING id, is_withheld AS isWithheld`,
      job.agent,
      log.key,
      batch.isLast ? log.stamp : null,
      batch.cursor,
      log.bytes,
      log.createdAt,
      localId,
      !!isSubagent,
      call,
      twin,
      cwd,
      movedTo,
      context,
      window,
      model,
      respondedAt,
      quotas && JSON.stringify(quotas),
    )!;
    // The ledger learns even of an excluded session, so that it hides what that and its subagents spent.
    const responses = isWithheld || row.isWithheld ? [] : batch.responses;
    const revision = addToLedger(this.ledger, job.agent, log, batch.provenance, responses);
    this.database.run('UPDATE ledger SET revision = ?', revision);
    if (row.isWithheld) return;
    if (!isWithheld) return addEntries(this.database, row.id, batch);
    clearEntries(this.database, row.id);
    this.database.run('UPDATE logs SET is_withheld = 1 WHERE id = ?', row.id);
  }

  private remove(job: Job): void {
    const row = this.rowOf(job);
    if (!row) return;
    clearEntries(this.database, row.id);
    this.database.run('DELETE FROM logs WHERE id = ?', row.id);
  }

  /** A log whose directory has become excluded, or has ceased to be, counts as changed. */
  private reviewExclusions(): void {
    const places = this.database.all<Row>(
      `SELECT DISTINCT cwd, moved_to AS movedTo, is_withheld AS isWithheld FROM logs
       WHERE is_withheld OR ?`,
      this.policy.settings.exclude.length > 0,
    );
    const changed = places.filter((row) => this.hasExclusionChanged(row));
    for (const { cwd, movedTo, isWithheld } of changed)
      this.database.run(
        `UPDATE logs SET stamp = '' WHERE cwd IS ? AND moved_to IS ? AND is_withheld = ?`,
        cwd,
        movedTo,
        isWithheld,
      );
  }

  private hasExclusionChanged(row: Row): boolean {
    return !!row.isWithheld !== this.excludes(row);
  }

  private excludes({ cwd, movedTo }: Provenance): boolean {
    return [cwd, movedTo].some((path) => path && this.policy.excludes(path));
  }

  /** The stamps are fetched as one value, since a row costs several times as much to fetch as to parse. */
  private stampsOf(agent: string): Map<string, string | null> {
    const sql = 'SELECT json_group_array(json_array(key, stamp)) AS list FROM logs WHERE agent = ?';
    return new Map(JSON.parse(this.database.get<{ list: string }>(sql, agent)!.list) as []);
  }

  private rowOf({ agent, key }: Job): Row | undefined {
    return this.database.get<Row>(
      `SELECT id, stamp, cursor, bytes, cwd, moved_to AS movedTo, is_withheld AS isWithheld
       FROM logs WHERE agent = ? AND key = ?`,
      agent,
      key,
    );
  }
}
