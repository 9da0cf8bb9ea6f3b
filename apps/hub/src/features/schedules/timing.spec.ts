import { jest } from '@jest/globals';
import { timesAfter, timingOf } from './timing.js';

// A Friday, 16:00 in Shanghai.
beforeAll(() => void jest.useFakeTimers({ now: Date.parse('2027-01-01T08:00Z') }));

it.each([
  ['Every weekday at 9', '0 9 * * 1-5'],
  ['every day at 6:30pm', '30 18 * * *'],
  ['every monday and thursday at 12am', '0 0 * * 1,4'],
  ['every 15 minutes', '*/15 * * * *'],
  ['every hour', '0 */1 * * *'],
  ['每个工作日９点', '0 9 * * 1-5'],
  ['每周三下午3点半', '30 15 * * 3'],
  ['"0 9 1 * *"', '0 9 1 * *'],
  ['@daily', '@daily'],
])('reads %s', (when, cron) => {
  expect(timingOf(when, 'UTC').cron).toBe(cron);
});

it.each([
  ['in 2 hours', '2027-01-01T10:00Z'],
  ['半小时后', '2027-01-01T08:30Z'],
  ['at 9', '2027-01-02T01:00Z'],
  ['17:05', '2027-01-01T09:05Z'],
  ['明天晚上8点', '2027-01-02T12:00Z'],
  ['2027-03-01 09:00', '2027-03-01T01:00Z'],
])("reads %s in the person's zone", (when, at) => {
  expect(timingOf(when, 'Asia/Shanghai').next).toEqual([Date.parse(at)]);
});

it.each([
  ['61 9 * * *', /minute: 61/],
  ['* * * * * *', /five fields/],
  ['0 0 30 2 *', /never comes/],
  ['today at 9', /has passed/],
  ['2027-02-30 09:00', /never comes/],
  ['every 7 minutes', /not a time/],
  ['every month at 9', /not a time/],
  ['every day at 25', /not a time/],
  ['2', /not a time/],
])('refuses %s', (when, message) => {
  expect(() => timingOf(when, 'Asia/Shanghai')).toThrow(message);
});

it('comes once on the days that the clocks change', () => {
  const days = (from: string, cron: string) =>
    timesAfter(Date.parse(from), cron, 'America/New_York').map((at) => new Date(at).getUTCDate());
  expect(days('2027-11-06T12:00Z', '30 1 * * *')).toEqual([7, 8, 9]);
  expect(days('2027-03-13T12:00Z', '30 2 * * *')).toEqual([14, 15, 16]);
});
