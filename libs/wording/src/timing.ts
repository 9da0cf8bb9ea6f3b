import { Refusal, Voice } from '#phrases';
import { Timing, type Language } from '#protocol';
import { describeRecurrence } from './recurrence.js';

/** It includes the weekday, by which a wrong schedule is most easily seen. */
export function timeIn(timeZone: string, at: number, language: Language = 'en'): string {
  const date = new Date(at);
  // Swedish writes the year first, which nobody misreads.
  const time = date.toLocaleString('sv-SE', { timeZone, dateStyle: 'short', timeStyle: 'short' });
  return `${date.toLocaleString(language, { timeZone, weekday: 'short' })} ${time}`;
}

export function describeTiming(voice: Voice, { cron, timeZone: zone, next }: Timing): string {
  const times = next.map((at) => timeIn(zone, at, voice.language)).join(', ');
  return cron
    ? voice.say('propose-recurring', { when: describeRecurrence(voice, cron), zone, times })
    : voice.say('propose-once', { zone, times });
}

/** It gives the zone in its usual spelling, and by default this machine's. */
export function knownTimeZone(zone?: string): string {
  try {
    return new Intl.DateTimeFormat('en', { timeZone: zone }).resolvedOptions().timeZone;
  } catch {
    throw new Refusal('time-zone-invalid', { zone: zone! });
  }
}
