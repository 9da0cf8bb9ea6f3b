import { agent, client, methods, RequestError, type AuthMethod } from '@agentclientprotocol/sdk';
import { problemFrom } from '../../shared/messages/problems.js';
import { describeFailure, openSession } from './handshake.js';

let heard: string[];

/** Only the method `key` signs this agent in. */
function open(authMethods: AuthMethod[], { isSignedIn = false, version = 1, chosen = '' } = {}) {
  heard = [];
  const standIn = agent()
    .onRequest(methods.agent.initialize, () => ({ protocolVersion: version, authMethods }))
    .onRequest(methods.agent.authenticate, ({ params: { methodId } }) => {
      heard.push(methodId);
      if (methodId !== 'key') throw RequestError.authRequired({}, 'no browser');
      isSignedIn = true;
      return {};
    })
    .onRequest(methods.agent.session.new, () => {
      heard.push('new');
      if (!isSignedIn) throw RequestError.authRequired();
      return { sessionId: 'made' };
    });
  const connection = client().connect(standIn);
  return openSession(connection, '/work', chosen || undefined)
    .then(({ sessionId }) => sessionId)
    .finally(() => connection.close());
}

const [key, browser] = ['key', 'browser'].map((id) => ({ id, name: id })) as [
  AuthMethod,
  AuthMethod,
];

it('opens no session with an agent of another version', async () => {
  await expect(open([], { version: 2 })).rejects.toThrow('speaks version 2 of ACP');
  expect(heard).toEqual([]);
});

it('leaves the login of an agent that is signed in alone', async () => {
  expect([await open([key], { isSignedIn: true }), heard]).toEqual(['made', ['new']]);
});

it('signs in by the only method, or by the one in the settings', async () => {
  expect([await open([key]), heard]).toEqual(['made', ['new', 'key', 'new']]);
  expect([await open([browser, key], { chosen: 'key' }), heard]).toEqual(['made', ['key', 'new']]);
});

it('tries none of several methods, none that is not offered, and none that needs a terminal', async () => {
  await expect(open([browser, key])).rejects.toThrow(/not signed in.*one of: browser, key/);
  expect(heard).toEqual(['new']);
  await expect(open([key], { chosen: 'typo' })).rejects.toThrow(/typo.*one of: key/);
  expect(heard).toEqual([]);
  await expect(open([{ ...key, type: 'terminal' }])).rejects.toThrow(/sign in there\.$/);
  expect(heard).toEqual(['new']);
});

it('says why signing in failed', () =>
  expect(open([browser])).rejects.toThrow(/not signed in \(browser: .*no browser\)/));

it('reads a login that ran out during a turn as signed out', () =>
  expect(problemFrom(describeFailure(RequestError.authRequired())).kind).toBe('signed-out'));
