import { askSession } from '#features/consult';
import { searchSessions } from '#features/search';
import { proposeSend } from '#features/send';
import { getSession, listSessions } from '#features/sessions';
import { ApiClient, requestFor } from './api-client.js';

function hubThatSends(status: number, ...pieces: (string | Uint8Array | Error)[]): ApiClient {
  async function* body() {
    for (const piece of pieces) {
      if (piece instanceof Error) throw piece;
      yield Buffer.from(piece);
    }
  }
  const header = (name: string) => (name === 'x-total-count' ? '7' : undefined);
  return new ApiClient({ url: 'http://hub', send: async () => ({ status, header, body: body() }) });
}

it('puts what the route does not name in the query of a GET, and otherwise in the body', () => {
  expect(requestFor(searchSessions, { text: 'a&b', host: undefined, limit: 3 })).toEqual({
    method: 'GET',
    path: '/api/search?text=a%26b&limit=3',
  });
  expect(requestFor(proposeSend, { session: 'box:a/b', text: 'hi' })).toEqual({
    method: 'POST',
    path: '/api/sessions/box%3Aa%2Fb/send',
    json: '{"text":"hi"}',
  });
});

it.each(['', '.', '..'])('refuses %j as a part of a path', (session) =>
  expect(hubThatSends(200, '{}').call(getSession, { session })).rejects.toThrow('names nothing'),
);

it('gives a page with its total', async () => {
  expect(await hubThatSends(200, '[', '{}]').call(listSessions)).toEqual({ items: [{}], total: 7 });
});

it.each([
  ['session-unknown', 404, '{"reason":{"key":"session-unknown"}}'],
  ['not-a-hub', 502, '<html>'],
  ['not-a-hub', 404, 'null'],
  ['not-a-hub', 200, '<html>'],
  ['hub-unreachable', 200, new Error('aborted')],
])('fails with %s for %i %s', (key, status, body) =>
  expect(hubThatSends(status, body).call(listSessions)).rejects.toMatchObject({ reason: { key } }),
);

it('gives lines that arrive cut within a letter, and then throws the failure that ends them', async () => {
  const bytes = Buffer.from('{"text":"好"}\n\n{"reason":{"key":"host-offline"}}\n');
  const hub = hubThatSends(200, bytes.subarray(0, 10), bytes.subarray(10));
  const parts = (await hub.call(askSession, { session: 'a', question: '?' }))[
    Symbol.asyncIterator
  ]();
  expect((await parts.next()).value).toEqual({ text: '好' });
  await expect(parts.next()).rejects.toMatchObject({ reason: { key: 'host-offline' } });
});
