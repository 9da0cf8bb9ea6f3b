import { once } from 'node:events';
import { WebSocket } from 'ws';
import { Rig, until } from '../rig/index.js';

let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

const PING = '2';
const LISTS = `${'['.repeat(20_000)}${']'.repeat(20_000)}`;
const OBJECTS = `${'{"a":'.repeat(20_000)}1${'}'.repeat(20_000)}`;

/** Socket.IO's own client could not write such a packet. */
async function answerTo(...packets: string[]): Promise<string> {
  const socket = new WebSocket(`${rig.url}/socket.io/?EIO=4&transport=websocket`);
  const heard: string[] = [];
  socket.on('message', (data: Buffer) => {
    if (data.toString() !== PING) heard.push(data.toString());
  });
  await once(socket, 'message');
  for (const [index, packet] of packets.entries()) {
    socket.send(packet);
    await until(() => heard[index + 1]);
  }
  socket.close();
  return heard[packets.length]!;
}

it.each([
  ['lists in a field', 'sessions/x/send', `{"text":${LISTS}}`],
  ['objects in an unknown field', 'chat', `{"text":"list","other":${OBJECTS}}`],
  ['lists as the body', 'people', LISTS],
])('refuses %s, nested 20,000 deep, over HTTP', async (_, path, body) => {
  const response = await fetch(`${rig.url}/api/${path}`, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${rig.api.credentials.token}`,
      'content-type': 'application/json',
    },
    body,
  });
  expect([response.status, await response.text()]).toEqual([
    400,
    expect.stringMatching(/nested more than 32/),
  ]);
});

it('refuses the same in an event', async () => {
  const { token } = rig.api.credentials;
  expect(
    await answerTo(
      `40/clients,{"token":"${token}"}`,
      `42/clients,1["transcript.follow",{"session":${OBJECTS}}]`,
    ),
  ).toMatch(/"ok":false.*input-too-deep/);
});

it('refuses the same in a handshake, and stays up', async () => {
  const { AGENTMESH_TOKEN: token } = await rig.bridgeEnv();
  for (const packet of [
    `40/hosts,{"token":${LISTS}}`,
    `40/relays,{"token":"${token}","platforms":${LISTS}}`,
  ])
    expect(await answerTo(packet)).toMatch(/^44.*nested more than 32/);
  expect(await rig.api.get('me')).toMatchObject({ role: 'admin' });
});
