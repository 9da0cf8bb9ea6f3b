import { jest } from '@jest/globals';
import type { WorkerRequest } from '#protocol';
import type { Caller } from '../access/caller.js';
import { ShownRequests } from './shown-requests.service.js';

const caller = { person: { id: 1 }, via: 'chat', chat: {} } as Caller;
const request = (code: string, rule?: string) => ({ code, detail: 'ls', rule }) as WorkerRequest;
let shown: ShownRequests;

beforeEach(() => {
  jest.useFakeTimers();
  shown = new ShownRequests();
  shown.noteMessage(caller, 'watch');
});
afterEach(() => jest.useRealTimers());

it.each([
  [0, undefined],
  [5000, 'b2bb'],
])('takes an approval %d ms after a second request came to mean %s', (ms, meant) => {
  shown.note(caller, [{ request: request('a1aa'), isUnasked: true }]);
  expect(shown.noteMessage(caller, 'changes')).toBe('a1aa');
  shown.note(caller, [{ request: request('b2bb'), isUnasked: true }]);
  jest.advanceTimersByTime(ms);
  expect(shown.noteMessage(caller, 'approve')).toBe(meant);
});

it('does not take a rule for shown when the request got it later', () => {
  shown.note(caller, [{ request: request('a1aa') }]);
  expect(shown.hasShownRule(caller, request('a1aa', 'ls *'))).toBe(false);
  shown.note(caller, [{ request: request('a1aa', 'ls *') }]);
  expect(shown.hasShownRule(caller, request('a1aa', 'ls *'))).toBe(true);
});
