import { newSession } from './new-session.js';

it.each([
  [{}, 'api'],
  [{ name: 'orders' }, 'orders'],
  [{ worktree: 'feat/login' }, 'feat-login'],
  [{ name: 'fix login', worktree: 'retry' }, 'retry'],
])('calls a session started with %j what its list row will', (wanted, word) => {
  const planned = { host: 'box', agent: 'claude', cwd: '/work/api', ...wanted };
  expect(newSession(planned, undefined, () => false).label).toBe(`${word} (claude, box)`);
});
