import { Voice } from '#phrases';
import { describeRecurrence } from './recurrence.js';

it.each([
  ['0 9 * * 1-5', 'every weekday at 09:00', '每个工作日 09:00'],
  ['30 9,18 * * *', 'every day at 09:30 and 18:30', '每天 09:30和18:30'],
  ['0 0 * * mon,7', 'every Sunday and Monday at 00:00', '每周日和周一 00:00'],
  ['@monthly', 'on day 1 of every month at 00:00', '每月1日 00:00'],
  ['*/15 * * * *', 'every 15 minutes', '每15分钟'],
  ['0 */1 * * *', 'every hour', '每小时'],
  ['@every 300m', 'every 5 hours', '每5小时'],
])('says %s in words', (cron, ...words) => {
  const said = (['en', 'zh'] as const).map((each) => describeRecurrence(new Voice(each), cron));
  expect(said).toEqual(words);
});

it.each(['*/45 * * * *', '0 9 1 * 1', '0 9 * * 5#2', '0 9 * 3 *'])(
  'does not make %s sound simpler than it is',
  (cron) => expect(describeRecurrence(new Voice('en'), cron)).toContain(cron),
);
