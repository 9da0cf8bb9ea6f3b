import { Cron } from 'croner';
import { Refusal } from '#phrases';
import type { Timing } from '#protocol';
import { parseWhen, type When } from './when.js';

const DAY_MS = 86_400_000;

/** Refuses what is not a time, or is not in the future. */
export function timingOf(written: string, timeZone: string): Timing {
  const when = parseWhen(written);
  if (!when) throw new Refusal('when-unknown', { when: written });
  const cron = 'cron' in when ? when.cron : undefined;
  const next = firstTimes(when, timeZone);
  if (next.length === 0) throw new Refusal('never-comes', { when: written });
  return { cron, timeZone, next };
}

export function timesAfter(at: number, cron: string, timezone: string, count = 3): number[] {
  try {
    return new Cron(cron, { timezone, mode: '5-part' }).nextRuns(count, new Date(at)).map(Number);
  } catch (error) {
    throw new Refusal('cron-invalid', {
      cron,
      cause: (error as Error).message.replace(/^\w+: /, ''),
    });
  }
}

function firstTimes(when: When, timeZone: string): number[] {
  const now = Date.now();
  if ('inMs' in when) return [now + when.inMs];
  if ('cron' in when) return timesAfter(now, when.cron, timeZone);
  const today = Date.parse(new Date(now).toLocaleDateString('sv-SE', { timeZone }));
  const dateIn = (days: number): string =>
    new Date(today + days * DAY_MS).toISOString().slice(0, 10);
  const dates = when.date
    ? [when.date]
    : (when.daysAhead === undefined ? [0, 1] : [when.daysAhead]).map(dateIn);
  return dates
    .filter((date) => new Date(date).toJSON()?.startsWith(date))
    .flatMap((date) =>
      new Cron(`${date}T${when.time}:00`, { timezone: timeZone }).nextRuns(1).map(Number),
    )
    .slice(0, 1);
}
