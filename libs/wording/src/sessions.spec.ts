import { Voice } from '#phrases';
import { byUrgency, needsPerson, type Problem, type Session } from '#protocol';
import { titleOf } from './labels.js';
import { describeSession, standingOf } from './sessions.js';

const voice = new Voice('en', { timeZone: 'Asia/Tokyo' });
const LONG_AGO = Date.UTC(2020, 0, 2, 5);
const FAR_AHEAD = Date.UTC(2999, 0, 2, 5);

function session(fields: Partial<Session>): Session {
  const place = { host: 'box', owner: 'ann', cwd: '/w/api', project: 'api', name: 'api' };
  const ids = { id: 'box:1', handle: 'box:1', localId: '1', agent: 'claude' };
  return { ...ids, ...place, status: 'idle', control: 'tmux', updatedAt: 0, ...fields };
}

const problem = (kind: Problem['kind'], more = {}) => ({ kind, text: 'why', ...more });

it.each<[Partial<Session>, RegExp, boolean]>([
  [{}, /^idle/, false],
  [{ failed: true }, /^failed/, true],
  [{ problem: problem('signed-out') }, /^signed out$/, true],
  [{ status: 'busy', problem: problem('retrying') }, /^retrying$/, false],
  [{ problem: problem('limited', { until: FAR_AHEAD }) }, /^limited until Jan 2\D+14:00$/, false],
  [{ problem: problem('limited', { until: LONG_AGO }) }, /^was limited until/, true],
  [{ problem: problem('limited') }, /^limited$/, true],
  [{ status: 'ended', problem: problem('failed') }, /^ended .* · failed$/, false],
  [{ status: 'ended', problem: problem('check-failed', { code: 'k7m2' }) }, /check failed$/, true],
  [{ status: 'ended', cutOff: true }, /^ended in mid-turn/, false],
  [{ background: true }, /a command still runs$/, false],
])('words %j as %s, and knows whether it needs a person', (fields, words, isNeeded) => {
  expect(standingOf(voice, session(fields))).toMatch(words);
  expect(needsPerson(session(fields))).toBe(isNeeded);
});

it('puts a request first, a failure before a pin, and a retry before plain work', () => {
  const sessions = [
    session({ status: 'waiting' }),
    session({ problem: problem('failed') }),
    session({ pinned: true }),
    session({ status: 'busy', problem: problem('retrying') }),
    session({ status: 'busy' }),
  ];
  expect(sessions.toReversed().sort(byUrgency)).toEqual(sessions);
});

it('calls a session by its given name, and by its title rather than its folder', () => {
  const title = 'Move the orders';
  const called = [
    { title, name: 'orders' },
    { title },
    { title, cwd: '/w/t/fix', name: 'fix' },
    {},
  ];
  expect(called.map((fields) => titleOf(session(fields)))).toEqual(['orders', title, title, 'api']);
});

it('shows how far its todos are, and the one in hand', () => {
  const todos = (['done', 'active', 'pending'] as const).map((status) => ({
    status,
    text: status,
  }));
  expect(describeSession(voice, session({ todos }))).toContain('Todos: 1/3 done, now: active');
});
