import type { Voice } from '#phrases';
import { intervalMinutes } from '#protocol';

const NAMED: Record<string, string | undefined> = {
  '@hourly': '0 * * * *',
  '@daily': '0 0 * * *',
  '@midnight': '0 0 * * *',
  '@weekly': '0 0 * * 0',
  '@monthly': '0 0 1 * *',
};
const DAY_NAMES = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const DAY_GROUPS: Record<string, 'every-day' | 'every-weekday' | 'every-weekend' | undefined> = {
  '0123456': 'every-day',
  '12345': 'every-weekday',
  '06': 'every-weekend',
};
const NUMBERS = /^\d+(,\d+)*$/;
/** The first of January 2023 was a Sunday. */
const A_SUNDAY = Date.UTC(2023, 0, 1);

/** An expression that has no plain reading was written as cron by its author, and is shown so. */
export function describeRecurrence(voice: Voice, cron: string): string {
  const fields = (NAMED[cron] ?? cron).split(' ');
  const minutes = intervalMinutes(cron) ?? evenStep(fields);
  if (minutes === 1 || minutes === 60)
    return voice.say(minutes === 1 ? 'every-minute' : 'every-hour');
  if (minutes) return voice.say('every-span', { span: spanOf(voice, minutes) });
  return byCalendar(voice, fields) ?? voice.say('by-cron', { cron });
}

/** It gives the minutes between two runs, if that is the same all day and every day. */
function evenStep([minute = '', hour = '', ...days]: string[]): number | undefined {
  const stepOf = (field: string, cycle: number): number | undefined => {
    const step = field === '*' ? 1 : Number(/^\*\/(\d+)$/.exec(field)?.[1]);
    return cycle % step === 0 ? step : undefined;
  };
  if (days.join('') !== '***') return undefined;
  if (minute !== '0') return hour === '*' ? stepOf(minute, 60) : undefined;
  const hours = stepOf(hour, 24);
  return hours && hours * 60;
}

function spanOf(voice: Voice, minutes: number): string {
  const [unit, size]: [string, number] =
    minutes % 1440 === 0 ? ['day', 1440] : minutes % 60 === 0 ? ['hour', 60] : ['minute', 1];
  return (minutes / size).toLocaleString(voice.language, {
    style: 'unit',
    unit,
    unitDisplay: 'long',
  });
}

function byCalendar(voice: Voice, fields: string[]): string | undefined {
  const [minute = '', hours = '', dates = '', month, weekdays = ''] = fields;
  if (!/^\d+$/.test(minute) || !NUMBERS.test(hours) || month !== '*') return undefined;
  const listed = (items: string[]): string => new Intl.ListFormat(voice.language).format(items);
  const time = listed(
    hours.split(',').map((hour) => `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`),
  );
  if (dates !== '*')
    return NUMBERS.test(dates) && weekdays === '*'
      ? voice.say('every-month', { dates: listed(dates.split(',')), time })
      : undefined;

  const days = weekdaysIn(weekdays);
  if (!days) return undefined;
  const group = DAY_GROUPS[days.join('')];
  if (group) return voice.say(group, { time });
  const weekday = voice.language === 'zh' ? 'short' : 'long';
  const names = days.map((day) =>
    new Date(A_SUNDAY + day * 86_400_000).toLocaleString(voice.language, {
      weekday,
      timeZone: 'UTC',
    }),
  );
  return voice.say('every-week', { days: listed(names), time });
}

/** Sunday is 0, though cron also lets it be written as 7. */
function weekdaysIn(field: string): number[] | undefined {
  const spans = field
    .replace(/^\*$/, '0-6')
    .replace(/[a-z]+/g, (name) => String(DAY_NAMES.indexOf(name)))
    .split(',')
    .map((span) => /^([0-7])(?:-([0-7]))?$/.exec(span) ?? [])
    .map(([, from, to = from]) => [Number(from), Number(to)] as const);
  if (!spans.every(([from, to]) => from <= to)) return undefined;
  const has = (day: number): boolean => spans.some(([from, to]) => from <= day && day <= to);
  return [...DAY_NAMES.keys()].filter((day) => has(day) || has(day + 7));
}
