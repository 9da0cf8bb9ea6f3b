import { statSync } from 'node:fs';
import pLimit from 'p-limit';
import type { Home } from '#config';
import { type Coverage } from '#protocol';
import { removeDatabase, type Database } from '#sqlite';
import { log } from '../log.js';
import type { Policy } from '../policy/policy.js';
import type { Watcher } from '../sessions/watcher.js';
import { BulkProcess } from './bulk-process.js';
import { isDamage } from './index-file.js';
import { IndexWriter, type Job } from './index-writer.js';
import { setAsideIfDamaged } from './ledger-file.js';
import { openStores, type Stores } from './stores.js';

/** Appends come in bursts. A query does not wait for this: it takes them in first. */
const SETTLE_MS = 1000;
/** Nothing announces a subagent's file, so every log is looked at this long after any activity. */
const SURVEY_MS = 30_000;
/** More than this at once goes to another process. */
const IN_PROCESS_BYTES = 2e6;
const RETRY_MS = 30_000;

/** Decides when the index is written, and by which process. While nothing changes it does nothing. */
export class Indexer {
  private readonly changed = new Set<string>();
  private readonly serially = pLimit(1);
  private opened?: Stores & { inodes: string };
  private bulk?: BulkProcess;
  private settling?: NodeJS.Timeout;
  private surveying?: NodeJS.Timeout;
  private isSurveyDue = true;
  private isRetryDue = true;
  private isStopped = false;
  private retryAt = 0;
  private unindexed = 0;

  constructor(
    private readonly home: Home,
    private readonly watcher: Watcher,
    private readonly policy: Policy,
  ) {
    watcher.inventory.on('changed', (localId) => {
      this.changed.add(localId);
      this.updateSoon();
      this.surveyLater();
    });
    watcher.on('policy', () => this.surveySoon());
    this.updateSoon();
  }

  /** Reads the index once it has all that can be added quickly. Subagents' files cost a survey. */
  async read<Result extends object>(
    query: (index: Database, ledger: Database) => Result,
    { withSubagents = false } = {},
  ): Promise<Result & Coverage> {
    this.isSurveyDue ||= withSubagents;
    return this.withRepair(async () => {
      await this.update();
      if (this.bulk) {
        await this.bulk.finishedOrSlow;
        await this.update();
      }
      const unindexed = this.bulk ? (this.bulk.progress.left ?? this.unindexed) : this.unindexed;
      const { index, ledger } = this.stores();
      const sql = 'SELECT count(*) AS unreadable FROM logs WHERE is_unreadable';
      return { ...query(index, ledger), ...index.get<{ unreadable: number }>(sql)!, unindexed };
    });
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.settling);
    clearTimeout(this.surveying);
    await this.serially(() => this.bulk?.stop());
    this.close();
  }

  private updateSoon(): void {
    this.settling ??= setTimeout(() => {
      this.settling = undefined;
      this.withRepair(() => this.update()).catch((error: unknown) =>
        log.failure('Indexing', error),
      );
    }, SETTLE_MS).unref();
  }

  private surveySoon(): void {
    this.isSurveyDue = true;
    this.updateSoon();
  }

  private surveyLater(): void {
    this.surveying ??= setTimeout(() => {
      this.surveying = undefined;
      this.isRetryDue = true;
      this.surveySoon();
    }, SURVEY_MS).unref();
  }

  private update(): Promise<void> {
    return this.serially(async () => {
      const { inventory } = this.watcher;
      await inventory.complete;
      if (this.isStopped) return;
      const writer = new IndexWriter(this.stores(), this.policy);
      if (this.bulk) return;

      if (this.isRetryDue) writer.forgetFailures();
      const isSurvey = this.isSurveyDue || this.unindexed > 0;
      const changed = [...this.changed];
      // Should this fail, the next update must not take what was left undone for done.
      this.unindexed ||= 1;
      this.isSurveyDue = this.isRetryDue = false;
      this.changed.clear();
      const jobs = isSurvey
        ? await writer.survey(inventory.sources.map(({ adapter }) => adapter))
        : (await this.jobsFor(changed)).filter((job) => !writer.isCurrent(job));
      this.unindexed = jobs.length;
      if (!(await isSmall(jobs, writer))) return this.startBulk();
      for (const job of jobs) await writer.runJob(job);
      this.unindexed = 0;
    });
  }

  private async jobsFor(ids: string[]): Promise<Job[]> {
    const jobs: Job[] = [];
    for (const localId of ids) {
      const { adapter, source } = this.watcher.inventory.find(localId) ?? {};
      const path = source?.transcript(localId)?.path;
      const archive = adapter?.archive;
      // One agent's failure must not fail a query. The next survey meets it again, and reports it.
      const log = path && (await archive?.logOf(localId, path).catch(() => undefined));
      if (archive && log) jobs.push({ agent: adapter.name, archive, key: log.key, log });
    }
    return jobs;
  }

  private startBulk(): void {
    if (Date.now() < this.retryAt) return;
    const bulk = (this.bulk = new BulkProcess(this.home));
    void bulk.succeeded.then((hasSucceeded) => {
      if (this.bulk !== bulk || this.isStopped) return;
      this.bulk = undefined;
      this.unindexed = hasSucceeded ? 0 : bulk.progress.left || 1;
      if (bulk.progress.isDamaged) log.guard('Removing the index', () => this.discard());
      else if (!hasSucceeded) this.retryAt = Date.now() + RETRY_MS;
      this.updateSoon();
    });
  }

  private stores(): Stores {
    const inodesNow = (): string =>
      (['index.db', 'usage.db'] as const)
        .map((file) => statSync(this.home.host(file), { throwIfNoEntry: false })?.ino)
        .join();
    if (this.opened && this.opened.inodes !== inodesNow()) this.discard();
    this.opened ??= { ...openStores(this.home), inodes: inodesNow() };
    return this.opened;
  }

  private async withRepair<Result>(work: () => Promise<Result>): Promise<Result> {
    try {
      return await work();
    } catch (error) {
      if (!isDamage(error)) throw error;
      await this.serially(() => this.discard());
      return work();
    }
  }

  private discard(): void {
    const [index, ledger] = [this.home.host('index.db'), this.home.host('usage.db')];
    log.warn(`${index} or the usage beside it was damaged or removed, and is being built again.`);
    void this.bulk?.stop();
    removeDatabase(index);
    this.close();
    setAsideIfDamaged(ledger);
    this.opened = this.bulk = undefined;
    this.surveySoon();
  }

  private close(): void {
    this.opened?.index.close();
    this.opened?.ledger.close();
  }
}

async function isSmall(jobs: Job[], writer: IndexWriter): Promise<boolean> {
  let bytes = 0;
  for (const job of jobs) if ((bytes += await writer.cost(job)) > IN_PROCESS_BYTES) return false;
  return true;
}
