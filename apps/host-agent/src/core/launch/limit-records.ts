import QuickLRU from 'quick-lru';
import { z } from 'zod';
import { readState, writeState } from '#config';
import { log } from '../log.js';

const SAVE_DELAY_MS = 2000;

const LimitRecord = z.object({
  flags: z.array(z.string()),
  isWhole: z.boolean(),
  variables: z.record(z.string(), z.string()),
  /** True when its environment could be read, so that it had no limiting variable but those. */
  knowsVariables: z.boolean().optional(),
  /** This is the last turn that the worker was seen to have. A later one was another worker's. */
  turn: z.string().optional(),
  shownMode: z.string().optional(),
  lastMark: z.number().optional(),
});
export type LimitRecord = z.infer<typeof LimitRecord>;

/** Keeps on disk what limited each session's last worker, so that a reboot lifts nothing. */
export class LimitRecords {
  private readonly records = new QuickLRU<string, LimitRecord>({ maxSize: 500 });
  private saver?: NodeJS.Timeout;
  private saving?: Promise<void>;

  constructor(private readonly path: string) {
    // Without the file, every session's limits are unknown, which is the strictest reading.
    log.guard(`Reading ${path}`, () => {
      const saved = z.record(z.string(), LimitRecord).parse(readState(path) ?? {});
      for (const [localId, record] of Object.entries(saved)) this.records.set(localId, record);
    });
  }

  get(localId: string): LimitRecord | undefined {
    return this.records.peek(localId);
  }

  set(localId: string, record: LimitRecord): void {
    this.records.set(localId, record);
    this.saver ??= setTimeout(() => void this.save(), SAVE_DELAY_MS).unref();
  }

  amend(localId: string, changes: Partial<LimitRecord>): void {
    const record = this.get(localId);
    if (record) this.set(localId, { ...record, ...changes });
  }

  /** A write that is already under way is awaited too, since the process may end right after. */
  async save(): Promise<void> {
    if (!this.saver) return this.saving;
    clearTimeout(this.saver);
    this.saver = undefined;
    this.saving = writeState(this.path, Object.fromEntries(this.records.entriesAscending())).catch(
      (error: unknown) => log.failure(`Writing ${this.path}`, error),
    );
    await this.saving;
  }
}
