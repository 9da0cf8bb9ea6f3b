import { fold } from '#protocol';
import { durationMs } from '#text';

/** This is what a person's words about time mean. A `date` or a `time` is in the person's own zone. */
export type When =
  { cron: string } | { inMs: number } | { time: string; date?: string; daysAhead?: number };

const DAYS: [RegExp, string][] = [
  [/^(day|天|日)$/, '*'],
  [/^(weekday|workday|工作日)$/, '1-5'],
  [/^(weekend|周末)$/, '0,6'],
  ...['sun', 'mon', 'tues?', 'wed(nes)?', 'thu(rs)?', 'fri', 'sat(ur)?'].map(
    (name, day): [RegExp, string] => [
      new RegExp(
        `^(${name}(day)?|(周|星期)[${['日天', '一', '二', '三', '四', '五', '六'][day]}])$`,
      ),
      String(day),
    ],
  ),
];
const DAYS_AHEAD: Record<string, number | undefined> = {
  today: 0,
  今天: 0,
  tomorrow: 1,
  明天: 1,
  后天: 2,
};
const TIME =
  /(?:^|\s*)(?:at\s*)?(凌晨|早上|上午|中午|下午|晚上)?(\d{1,2})(?:[:点](\d{2}|半)?分?)?\s*(am|pm)?$/;
const CRON = /^(@[a-z]+|[\d*][\d*,/-]*( [\w*,/?#-]+){2,})$/;

/** Gives nothing unless every word is understood. */
export function parseWhen(written: string): When | undefined {
  const text = fold(written)
    .trim()
    .replace(/\s+/g, ' ')
    .replace(/^["'`“]|["'`”]$/g, '');
  if (CRON.test(text) && !/^\d{4}-/.test(text)) return { cron: text };

  const [, english, chinese] = /^in (.+)$|^(.+?)[之以]?后$/.exec(text) ?? [];
  const inMs =
    (english ?? chinese) &&
    durationMs((english ?? chinese)!.replace(/^an? /, '1 ').replace(/^半/, '0.5'));
  if (inMs) return { inMs };

  const [, count = '1', minutes, hours] =
    /^(?:every |每隔?)(\d+)? ?(?:(min(?:ute)?s?|分钟)|(hours?|个?小时))$/.exec(text) ?? [];
  // Any other step would leave a shorter gap at the end of each hour or day.
  if (minutes && 60 % Number(count) === 0 && Number(count) < 60)
    return { cron: `*/${count} * * * *` };
  if (hours && 24 % Number(count) === 0 && Number(count) < 24)
    return { cron: `0 */${count} * * *` };

  return atTimeOfDay(text);
}

function atTimeOfDay(text: string): When | undefined {
  const [clock, part = '', given, minutes = '0', half] = TIME.exec(text) ?? [];
  if (!clock) return undefined;
  const hour = hourOf(Number(given), half ?? part);
  const minute = minutes === '半' ? 30 : Number(minutes);
  if (hour > 23 || minute > 59) return undefined;

  const day = text
    .slice(0, -clock.length)
    .replace(/^(on|at) /, '')
    .trim();
  const every = /^(?:every |每个?)(.+)$/.exec(day)?.[1];
  if (every) {
    const days = every
      .split(/ ?(?:,|、|和| and ) ?/)
      .map((each) => DAYS.find(([pattern]) => pattern.test(each))?.[1]);
    return days.includes(undefined) ? undefined : { cron: `${minute} ${hour} * * ${days.join()}` };
  }
  const time = [hour, minute].map((each) => String(each).padStart(2, '0')).join(':');
  if (/^\d{4}-\d\d-\d\dt?$/.test(day)) return { time, date: day.slice(0, 10) };
  if (DAYS_AHEAD[day] !== undefined) return { time, daysAhead: DAYS_AHEAD[day] };
  // A bare number is more likely a row of a list.
  return day === '' && /\D/.test(clock) ? { time } : undefined;
}

function hourOf(hour: number, partOfDay: string): number {
  if (/am|凌晨/.test(partOfDay)) return hour === 12 ? 0 : hour;
  // "Twelve in the evening" is on the next day, and is better refused than guessed at.
  if (partOfDay === '晚上' && (hour === 12 || hour < 5)) return 24;
  const isLate = /pm|下午|晚上/.test(partOfDay) || (partOfDay === '中午' && hour < 6);
  return isLate && hour < 12 ? hour + 12 : hour;
}
