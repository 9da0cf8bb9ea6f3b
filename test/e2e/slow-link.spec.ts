// Each transfer outlasts both a call's time limit and the heartbeat's, and they all run at once.
import type { Message, MessagePage } from '#protocol';
import { CuttableLink, Rig, TranscriptWriter, until } from '../rig/index.js';

const MEGABIT = 125_000;
/** A page of these is 2.7 MB, which takes over 21 seconds. */
const REPLIES = Array.from({ length: 14 }, (_, n) => `${n} ${'数据库连接池的超时😀'.repeat(6300)}`);

let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

it('carries a large reply from a host and to a client at 1 Mbit/s, and drops neither', async () => {
  const [uplink, downlink] = [await CuttableLink.to(rig.url), await CuttableLink.to(rig.url)];
  const addBox = async (name: string, url?: string) => {
    let transcript!: TranscriptWriter;
    const box = await rig.addBox(name, {
      url,
      prepare: (each) => {
        transcript = new TranscriptWriter(`${each.home}/.claude`, each.project('api')).prompt('go');
        for (const text of REPLIES) transcript.reply(text);
      },
    });
    const id = `${name}:${transcript.sessionId}`;
    await until(() => rig.api.get(`sessions/${id}`).catch(() => false));
    return { box, id };
  };
  const [far, near] = await Promise.all([addBox('far', uplink.url), addBox('near')]);
  const client = await rig.socket({ ...rig.api.credentials, url: downlink.url });
  for (const link of [uplink, downlink]) link.throttle(MEGABIT);

  const followed = new Promise<MessagePage>((resolve, reject) => {
    client.on('messages', resolve).on('disconnect', (why) => reject(new Error(why)));
    client.emit('transcript.follow', { session: near.id }, () => {});
  });
  const [read, { messages }] = await Promise.all([
    rig.admin.json<Message[]>('read', far.id, '--last', '14'),
    followed,
  ]);

  const isWhole = (given: Message[]) =>
    REPLIES.every((text, index) => given.slice(-REPLIES.length)[index]?.text === text);
  expect([isWhole(read), isWhole(messages)]).toEqual([true, true]);
  expect(far.box.agent.output).not.toContain('Lost the hub');
  expect(rig.hub.output).not.toContain('disconnected');
});
