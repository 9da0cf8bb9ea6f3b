import { Cron } from 'croner';
import { Refusal } from '#phrases';
import { intervalMinutes, type Timing } from '#protocol';
import { parseWhen, type Day, type When } from './when.js';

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

/** An interval keeps step with `origin`, which is any one of its times. */
export function timesAfter(
  at: number,
  cron: string,
  timezone: string,
  count = 3,
  origin = at,
): number[] {
  const ms = (intervalMinutes(cron) ?? 0) * 60_000;
  if (ms) {
    const latest = origin + Math.floor((at - origin) / ms) * ms;
    return Array.from({ length: count }, (_, index) => latest + (index + 1) * ms);
  }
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
  return datesOf(when.day, today)
    .filter((date) => new Date(date).toJSON()?.startsWith(date))
    .flatMap((date) =>
      new Cron(`${date}T${when.time}:00`, { timezone: timeZone }).nextRuns(1).map(Number),
    )
    .slice(0, 1);
}

/** It gives the dates that may be meant. The first on which the time is still to come is taken. */
function datesOf(day: Day, today: number): string[] {
  const dateIn = (days: number): string =>
    new Date(today + days * DAY_MS).toISOString().slice(0, 10);
  if ('date' in day) return [day.date];
  if ('daysAhead' in day) return day.daysAhead.map(dateIn);
  const current = new Date(today).getUTCDay();
  // A Chinese week ends with Sunday.
  if (day.from === 'next-week') return [dateIn(7 + (day.weekday || 7) - (current || 7))];
  const ahead = (day.weekday - current + 7) % 7;
  return (ahead === 0 && day.from === 'tomorrow' ? [7] : [ahead, ahead + 7]).map(dateIn);
}
