import type { Session } from '#protocol';
import { resolveSession } from './session-reference.js';

function session(id: string, project: string, more: Partial<Session> = {}): Session {
  const [host, localId] = id.split(':');
  const known = {
    id,
    handle: id,
    host,
    localId,
    project,
    name: project,
    cwd: '/w',
    agent: 'claude',
  };
  return { ...known, status: 'idle', ...more } as Session;
}

const ended = { status: 'ended', needsId: 'always' } as const;
const first = session('box1:aaaa1111', 'payments');

it.each<[string, string, Session[]]>([
  ['a name and a project', '@payments', [session('box1:b1', 'payments', { name: 'payments' })]],
  ['the same on one host', 'box1:payments', [session('box1:b1', 'web', { name: 'payments' })]],
  ['the same in other letters', 'ＰＡＹＭＥＮＴＳ', [session('b:b1', 'x', { name: 'Payments' })]],
  ['a project and a host', 'payments', [session('payments:b1', 'web')]],
  ['a name and a host', 'box1', [session('box2:b1', 'web', { name: 'box1' })]],
  ['a name and the start of an id', 'aaaa', [session('box2:b1', 'web', { name: 'aaaa' })]],
  ['a name with a colon', 'box1:payments', [session('b:b1', 'x', { name: 'box1:payments' })]],
  ['one that is offline', 'payments', [session('box2:b1', 'payments', { status: 'offline' })]],
  ['one id on two hosts', 'aaaa1111', [session('box2:aaaa1111', 'web')]],
])('picks neither of %s', (_, reference, others) => {
  expect(() => resolveSession(reference, [first, ...others])).toThrow(/fits 2 sessions/);
});

it('picks neither of two that have ended, and names their agents', () => {
  const pi = session('box1:b1', 'payments', { ...ended, name: 'payments', agent: 'pi' });
  expect(() => resolveSession('payments', [{ ...first, ...ended }, pi])).toThrow(
    /`box1:aaaa1111` \(claude\), `box1:b1` \(pi\)/,
  );
});

it.each<[string, string, Session[]]>([
  ['those that ended', 'payments', [session('box1:b1', 'x', { ...ended, name: 'payments' })]],
  ['one on another host', 'box1:payments', [session('box2:b1', 'payments')]],
  ['one that is named as its id', 'aaaa1111', [session('box1:b1', 'x', { name: 'aaaa1111' })]],
  ['the sessions of another host', 'box1:', [session('box2:b1', 'box1')]],
])('is not kept from a session by %s', (_, reference, others) => {
  expect(resolveSession(reference, [first, ...others])).toBe(first);
});
