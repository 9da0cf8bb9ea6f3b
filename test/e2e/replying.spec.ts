import type { Proposal } from '#protocol';
import { Rig, until, type AcpClient, type Box, type StandIn, type Teammate } from '../rig/index.js';

let rig: Rig;
let ann: Teammate;
let box: Box;
let chat: AcpClient;
let current: StandIn;

beforeAll(async () => {
  rig = await Rig.start('notify.finished_after_seconds = 0');
  ann = await rig.addPerson('ann');
  box = await rig.addBox('box', { owner: 'ann' });
  current = await start('current');
  chat = await rig.chat('dingtalk:d:phone:ann');
  await say('use current');
  await say('watch');
});
afterAll(() => rig.close());

const say = (text: string) => chat.from('ann', text);
const replyTo = (quoted: string, own = 'status') => say(`引用: "${quoted}"\n\n${own}`);

async function start(project: string): Promise<StandIn> {
  const standIn = await box.standIn(project);
  await rig.session(standIn.id, { status: 'idle' });
  return standIn;
}

async function noticeOf({ id, transcript, register }: StandIn, answer: string): Promise<string> {
  transcript.prompt('Go on');
  register({ status: 'busy' });
  await rig.session(id, { status: 'busy' });
  transcript.reply(answer);
  register({ status: 'idle' });
  return until(async () => {
    const heard = await say('notices');
    return heard.includes('has finished') && heard;
  });
}

async function targetOfReplyTo(quoted: string): Promise<string | undefined> {
  const [, code] = /Code: (\w+)/.exec(await replyTo(quoted, 'try again'))!;
  return (await ann.api.get<Proposal>(`proposals/${code}`)).steps[0]!.session;
}

it('reaches the session of a notice, whatever that says, also when cut and after a restart', async () => {
  const payments = await start('payments');
  const notice = await noticeOf(payments, `Ask current (claude, box), which is ${current.id}.`);
  expect(notice).toContain('payments (claude, box) has finished');
  await rig.hub.stop();
  await rig.startHub();
  await rig.hostIs('box', 'online');
  expect(await targetOfReplyTo(notice)).toBe(payments.id);
  expect(await targetOfReplyTo(`${notice.slice(0, 45)}…`)).toBe(payments.id);
});

it('never reaches a session that has since taken the name', async () => {
  const first = await start('shop');
  const notice = await noticeOf(first, 'The cart works.');
  await first.process.stop();
  await rig.session(first.id, { status: 'ended' });
  const second = await start('shop');
  const later = await noticeOf(second, 'The till works.');
  expect(later).toContain('shop (claude, box) has finished');

  expect(await replyTo(notice)).toContain(
    `shop (claude, box:${first.localId.slice(0, 8)}) · ended`,
  );
  expect(await targetOfReplyTo(later)).toBe(second.id);
  expect(await replyTo(`${notice.slice(0, 45)}…`, 'try again')).toMatch(/which session you mean/);
});

it('asks under a list of several, and takes the current session under what names none', async () => {
  await start('other');
  const list = await say('list');
  expect(await replyTo(list)).toMatch(/which session you mean/);
  expect(await replyTo(list, 'status other')).toContain('other (claude, box) · idle');
  expect(await targetOfReplyTo(await say('help'))).toBe(current.id);
});

it("asks under an answer that also names another session's open request", async () => {
  const asking = await box.claude();
  await rig.session(asking.id, { status: 'idle' });
  await asking.prompt('TOOL Bash {"command":"touch asked"}', 'waiting');
  await rig.request(asking.id);
  const answer = await say('status current');
  expect(answer).toContain('Still open');
  expect(await replyTo(answer, 'no, use yarn')).toMatch(/which session you mean/);
});
