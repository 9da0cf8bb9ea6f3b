import type { Socket } from 'socket.io';
import type { WebSocket } from 'ws';

/** The budget counts sessions and other reports. A resync of 10,000 sessions fits, and so does any real host's pace. */
const BUDGET = { perSecond: 1000, atOnce: 20_000 };

/** A host that reports too much is not read for a while. It loses nothing, and only it waits. */
export class ReportBudget {
  private left = BUDGET.atOnce;
  private countedAt = performance.now();
  private resuming?: NodeJS.Timeout;

  constructor(private readonly socket: Socket) {}

  spend(count: number): void {
    const now = performance.now();
    this.left =
      Math.min(BUDGET.atOnce, this.left + ((now - this.countedAt) / 1000) * BUDGET.perSecond) -
      count;
    this.countedAt = now;
    if (this.left >= 0) return;
    const { socket: wire } = this.socket.conn.transport as unknown as { socket: WebSocket };
    wire.pause();
    clearTimeout(this.resuming);
    this.resuming = setTimeout(() => wire.resume(), (-this.left / BUDGET.perSecond) * 1000).unref();
  }
}
