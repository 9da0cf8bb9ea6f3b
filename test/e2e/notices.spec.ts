import { join } from 'node:path';
import Libsql from 'libsql';
import type { TurnEnding } from '#protocol';
import {
  RawClient,
  Rig,
  ScriptedMessenger,
  until,
  type Box,
  type ClaudeWorker,
  type Teammate,
} from '../rig/index.js';

let rig: Rig;
let model: ScriptedMessenger;
let ann: Teammate;
let box: Box;
let worker: ClaudeWorker;

beforeAll(async () => {
  model = await ScriptedMessenger.start();
  rig = await Rig.start(`messenger.base_url = "${model.url}"\nmessenger.model = "scripted"`);
  ann = await rig.addPerson('ann');
  box = await rig.addBox('box', { owner: 'ann' });
  worker = await box.claude();
  await rig.session(worker.id, { status: 'idle' });
});
afterAll(async () => {
  await rig.close();
  model.stop();
});

const codeIn = (reply: string) => /Code: (\w+)/.exec(reply)![1]!;

async function say({ api }: Teammate, text: string, conversation = 'own'): Promise<string> {
  let reply = '';
  for await (const part of api.chat({ text, conversation })) reply += part.text;
  return reply;
}

/** Changes the store beneath the running hub, for what would take months or damage to come about. */
function store(sql: string, ...values: string[]): void {
  const database = new Libsql(join(rig.admin.home, '.agentmesh/hub/hub.db'));
  database.exec('PRAGMA busy_timeout = 5000');
  database.prepare(sql).run(values);
  database.close();
}

function leave({ name }: Teammate, notice: object): void {
  store(
    `INSERT INTO outbox (person_id, conversation, notice, created_at)
     SELECT id, 'own', ?, unixepoch() * 1000 FROM people WHERE name = ?`,
    JSON.stringify(notice),
    name,
  );
}

describe('what was done outside any chat', () => {
  /** Its author does not fetch the result, so that stays to be told. */
  async function sendUnwatched(text: string): Promise<void> {
    const { code } = await rig.send(worker.id, text, ann.api);
    await until(async () => {
      const audit = await rig.api.get<{ event: string; detail: { code?: string } }[]>('audit');
      return audit.some(({ event, detail }) => event === 'action.done' && detail.code === code);
    });
  }

  it('is only mentioned in a group, once, and is told in a direct chat', async () => {
    const group = await rig.chat('dingtalk:g:team:ann');
    await sendUnwatched('the layoff list');
    const reply = await group.from('ann', 'watch');
    expect(reply).toContain('You have private notices');
    expect(reply).not.toContain('layoff');
    expect(await group.from('ann', 'pending')).toBe('Nothing is pending.');
    const direct = await rig.chat('dingtalk:d:own:ann');
    expect(await direct.from('ann', 'pending')).toMatch(/layoff list.*Delivered/);
    await group.from('ann', 'unwatch');
  });

  it('is shown in any chat where the person asks for it, but not where the model does', async () => {
    await rig.admin.ok('users', 'link', 'ann', 'feishu:ou_1');
    const chat = await rig.chat('feishu:oc_1:ou_1');
    await sendUnwatched('the salary table');
    model.commands('notices');
    expect(await chat.from('ou_1', 'anything new?', 'feishu')).not.toContain('salary');
    expect(await chat.from('ou_1', 'Notices', 'feishu')).toMatch(/salary table.*Delivered/);
    expect(await chat.from('ou_1', '通知', 'feishu')).toBe('没有未读通知。');
  });

  it("is not given to a worker that runs `agentmesh chat` with its owner's token", async () => {
    const { id, worker: ancestors } = await rig.session(worker.id, { status: 'idle' });
    await sendUnwatched('the audit findings');
    for (const text of [`status ${id}`, 'notices']) {
      const response = await fetch(`${rig.url}/api/chat`, {
        method: 'POST',
        headers: {
          authorization: `Bearer ${ann.api.credentials.token}`,
          'content-type': 'application/json',
          'x-agentmesh-ancestors': ancestors!,
        },
        body: JSON.stringify({ text, conversation: 'own' }),
      });
      expect(response.status).toBe(200);
      expect(await response.text()).not.toMatch(/Delivered|private notices/);
    }
    expect(await say(ann, 'notices')).toMatch(/audit findings.*Delivered/);
  });

  it("keeps the text of an agent's proposal out of a group", async () => {
    const bob = await rig.addPerson('bob');
    const group = await rig.chat('dingtalk:g:team:bob');
    await group.from('bob', 'pending');
    const agent = new RawClient(bob.api.credentials, { 'x-agentmesh-client': 'mcp' });
    await agent.call('POST', `sessions/${worker.id}/send`, { text: 'the merger plan' });
    const reply = await group.from('bob', 'help');
    expect(reply).toMatch(/Proposal \w+ is ready/);
    expect(reply).not.toContain('merger');
    expect(await say(bob, 'help')).toContain('merger');
  });
});

it('keeps the notices, and takes no bare yes, when the client leaves before the reply is out', async () => {
  const cy = await rig.addPerson('cy');
  await rig.admin.ok('users', 'set', 'cy', '--language', 'zh');
  leave(cy, { phrases: [], quote: 'The build is broken again and needs a look.' });
  const heard = model.heard.length;
  model.script.push(new Promise(() => {}));
  const leaving = new AbortController();
  const text = `send ${worker.id} unseen`;
  const parts = cy.api.chat({ text, conversation: 'own' }, leaving.signal);
  await parts.next();
  await until(() => model.heard.length > heard);
  leaving.abort();
  await until(async () => (await cy.api.get<[]>('chat/lines', { key: 'own' })).length > 1);

  const reply = await say(cy, 'yes');
  expect(reply).toContain('The build is broken');
  expect(reply).toContain('无法确定你回复的是哪一条');
});

it('says how to get the rest of the notices that were asked for', async () => {
  const gus = await rig.addPerson('gus');
  for (const text of ['long '.repeat(700), 'the last']) leave(gus, { text });
  expect(await say(gus, 'notices')).toMatch(/1 more: say `notices`\.$/);
  expect(await say(gus, 'notices')).toBe('the last');
});

it('delivers the notices around one that cannot be put into words', async () => {
  const dee = await rig.addPerson('dee');
  for (const notice of [{ text: 'before' }, { phrases: null }, { text: 'after' }])
    leave(dee, notice);
  expect(await say(dee, 'pending')).toMatch(/^before\n\nA notice could not be shown.*\n\nafter/);
  expect(await say(dee, 'pending')).toBe('Nothing is pending.');
});

it('goes on pushing after a late acknowledgement, and repeats nothing', async () => {
  const eli = await rig.addPerson('eli');
  const socket = await rig.socket(eli.api.credentials);
  const heard: { text: string; ack: () => void }[] = [];
  socket.on('notice', ({ text }, ack) => heard.push({ text, ack }));
  leave(eli, { text: 'first' });
  await socket.emitWithAck('notices.subscribe', { conversation: 'own' });
  await until(() => heard.length === 1);

  // Another listener is offered the notice only once the hub has stopped waiting for the first.
  const other = await rig.socket(eli.api.credentials);
  const offered = new Promise((resolve) => other.once('notice', resolve));
  await other.emitWithAck('notices.subscribe', { conversation: 'own' });
  await offered;
  other.close();
  heard[0]!.ack();
  await until(async () => (await eli.api.get<[]>('chat/lines', { key: 'own' })).length > 0);
  leave(eli, { text: 'second' });
  await until(() => heard.length === 2);
  expect(heard.map(({ text }) => text)).toEqual(['first', 'second']);
});

it('goes on proposing in a chat whose unanswered proposal retention has deleted', async () => {
  const fay = await rig.addPerson('fay');
  store('DELETE FROM proposals WHERE code = ?', codeIn(await say(fay, `send ${worker.id} old`)));
  expect(await say(fay, `send ${worker.id} new`)).toMatch(/new\n```\nAbout: .*\nReply `yes`/);
  store("DELETE FROM proposals WHERE author = 'fay'");
  expect(await say(fay, 'yes')).toMatch(/Nothing here is waiting/);
});

it('answers for a turn with its own reply, however long it was and however much came since', async () => {
  const { id, transcript } = await box.standIn('long');
  const work = (calls: number) => {
    for (let call = 0; call < calls; call++)
      transcript.call(`c${call}`, 'Read', {}).result(`c${call}`, 'ok');
  };
  const ending = async (turn: string) => {
    const { state, message } = await ann.api.get<TurnEnding>(`sessions/${id}/turns/${turn}`);
    return message?.text ?? state;
  };
  transcript.prompt('first task');
  const { turn } = await rig.session(id, { task: 'first task' });
  work(300);
  transcript.reply('first answer');
  expect(await ending(turn!)).toBe('first answer');

  transcript.prompt('second task');
  work(60);
  transcript.reply('second answer');
  await rig.session(id, { reply: 'second answer' });
  expect(await ending(turn!)).toBe('first answer');
  expect(await ending('999999999.0')).toBe('no-answer');
});
