import { EventEmitter, once } from 'node:events';

const BATCH = 200;

/** Sends ids a batch at a time, so that on a slow link news and responses wait behind one batch at most. */
export class Backlog extends EventEmitter<{ empty: [] }> {
  private readonly ids = new Set<string>();
  private isSending = false;

  /** `send` resolves when its batch has arrived. */
  constructor(private readonly send: (ids: string[]) => Promise<void>) {
    super();
  }

  add(ids: string[]): void {
    for (const id of ids) this.ids.add(id);
    if (!this.isSending) void this.drain();
  }

  clear(): void {
    this.ids.clear();
    this.emit('empty');
  }

  /** Resolves when the last batch is on its way. */
  async sent(): Promise<void> {
    if (this.ids.size > 0) await once(this, 'empty');
  }

  private async drain(): Promise<void> {
    this.isSending = true;
    while (this.ids.size > 0) {
      const batch: string[] = [];
      for (const id of this.ids) {
        this.ids.delete(id);
        if (batch.push(id) === BATCH) break;
      }
      const arrived = this.send(batch);
      if (this.ids.size === 0) this.emit('empty');
      await arrived;
    }
    this.isSending = false;
  }
}
