import type { Span } from '#features/usage';
import { knownTimeZone } from '#wording';

const DAY_MS = 86_400_000;
/** Clocks change at a multiple of this, and never twice within the stride. */
const GRAIN_MS = 15 * 60_000;
const STRIDE_MS = 16 * DAY_MS;
/** No coding agent kept a transcript before this, so earlier changes of the clocks do not matter. */
const EARLIEST = Date.UTC(2024, 0, 1);

/** Days as they fall in one time zone. Hosts get it as plain offsets, and need know no zones. */
export class Calendar {
  private readonly format: Intl.DateTimeFormat;

  constructor(timeZone: string | undefined) {
    this.format = new Intl.DateTimeFormat('en-US', {
      timeZone: knownTimeZone(timeZone),
      timeZoneName: 'longOffset',
    });
  }

  dayOf(at: number): string {
    return new Date(at + this.offsetAt(at)).toISOString().slice(0, 10);
  }

  /** The start of a period of so many days that ends with today. */
  startOf(days: number, now: number): number {
    const midnight = Date.parse(this.dayOf(now)) - (days - 1) * DAY_MS;
    return midnight - this.offsetAt(midnight - this.offsetAt(midnight));
  }

  /** The last one runs on, since a host's clock may be ahead. */
  spansSince(since: number, now: number): Span[] {
    const to = (Math.ceil(now / DAY_MS) + 365) * DAY_MS;
    let at = Math.max(since, EARLIEST);
    const spans = [{ from: since, to, offset: this.offsetAt(at) }];
    for (; at < now; at += STRIDE_MS) {
      const [last, offset] = [spans.at(-1)!, this.offsetAt(at + STRIDE_MS)];
      if (offset === last.offset) continue;
      last.to = this.changeWithin(at, at + STRIDE_MS);
      spans.push({ from: last.to, to, offset });
    }
    return spans;
  }

  private changeWithin(before: number, after: number): number {
    if (after - before <= GRAIN_MS) return after;
    const middle = before + Math.ceil((after - before) / GRAIN_MS / 2) * GRAIN_MS;
    return this.offsetAt(middle) === this.offsetAt(before)
      ? this.changeWithin(middle, after)
      : this.changeWithin(before, middle);
  }

  private offsetAt(at: number): number {
    const [, sign, hours = 0, minutes = 0] =
      /GMT([+-])(\d+):(\d+)/.exec(this.format.format(at)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  }
}
