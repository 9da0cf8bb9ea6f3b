import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { AuditRecord, Message, Proposal, Session } from '#protocol';
import { RedisServer, Rig, type Box, type ClaudeWorker, type Teammate } from '../rig/index.js';

describe.each(['the embedded queue', 'Redis'])('two hosts and one hub, on %s', (queue) => {
  let rig: Rig;
  let redis: RedisServer | undefined;
  let ann: Teammate;
  let box2: Box;
  let first: ClaudeWorker;
  let second: ClaudeWorker;

  beforeAll(async () => {
    redis = queue === 'Redis' ? await RedisServer.start() : undefined;
    rig = await Rig.start(redis && `queue.redis_url = "${redis.url}"`);
    ann = await rig.addPerson('ann');
    first = await (await rig.addBox('box1')).claude({ project: 'web' });
    box2 = await rig.addBox('box2');
    second = await box2.claude({ project: 'api' });
    await second.prompt('SAY The build is green.');
    await rig.session(first.id, { status: 'idle', control: 'tmux' });
    await rig.session(second.id, { status: 'idle', reply: 'The build is green.' });
  });

  afterAll(async () => {
    await rig.close();
    await redis?.stop();
  });

  const timesSent = (text: string) => second.prompts.filter((prompt) => prompt === text).length;

  it('reads without touching a worker or its files', async () => {
    const state = () => [
      createHash('sha1').update(readFileSync(second.transcriptPath!)).digest('hex'),
      second.registry,
      rig.model.requests.length,
    ];
    await second.until(() =>
      readFileSync(second.transcriptPath!, 'utf8').includes('turn_duration'),
    );
    await second.type('my draft');
    const before = state();
    const chat = await rig.chat();
    for (const text of ['list', 'use box2:api', 'status', 'read', 'read last 5'])
      await chat.from('ann', text);
    expect(state()).toEqual(before);
    expect(second.screen).toMatch(/❯\smy draft\s*\n/);
    second.keys('C-u');
  });

  it('goes from list to a delivered send through the ACP bridge', async () => {
    const chat = await rig.chat();
    const list = await chat.from('ann', 'list');
    expect(list).toContain('web (claude, box1) · idle');
    expect(list).toContain('api (claude, box2) · idle');
    expect(await chat.from('ann', `use box2:${second.localId.slice(0, 5)}`)).toContain(
      'Current session: api (claude, box2)',
    );
    expect(await chat.from('ann', 'read')).toContain('Its latest reply:\n> The build is green.');

    expect(await chat.from('ann', 'send run the tests')).toMatch(
      /box2.*\n```\nrun the tests\n```\nAbout: .*\nReply `yes`/,
    );
    expect(timesSent('run the tests')).toBe(0);
    expect(await chat.from('ann', 'yes')).toMatch(/Delivered, and seen in the transcript/);
    expect(timesSent('run the tests')).toBe(1);
    expect(await chat.from('ann', 'yes')).toMatch(/Nothing here is waiting/);
    expect([timesSent('run the tests'), first.prompts]).toEqual([1, []]);
  });

  it('does the same in `agentmesh chat`, in Chinese', async () => {
    await rig.session(second.id, { status: 'idle' });
    const { stdout } = await ann.account.run(['chat'], {
      input: '列出\n切到 box2:api\n发送 跑一下测试\n确认\n',
    });
    expect(stdout).toMatch(/空闲[^]*当前会话[^]*已送达/);
    expect(timesSent('跑一下测试')).toBe(1);
  });

  it('does the same from the CLI, which asks first', async () => {
    expect((await ann.account.json<Session[]>('list')).map(({ id }) => id).sort()).toEqual([
      first.id,
      second.id,
    ]);
    const declined = await ann.account.run(['send', second.id, 'from the CLI'], { input: 'n\n' });
    const unanswered = await ann.account.run(['send', second.id, 'from the CLI']);
    expect([declined.code, unanswered.code, timesSent('from the CLI')]).toEqual([1, 1, 0]);

    const accepted = await ann.account.run(['send', second.id, 'from', 'the', 'CLI'], {
      input: 'y\n',
    });
    expect(accepted).toMatchObject({ code: 0, stdout: expect.stringContaining('Delivered') });
    await rig.session(second.id, { reply: 'Echo: from the CLI' });
    expect(await ann.account.json<Message[]>('read', 'box2:api', '--last', '2')).toMatchObject([
      { role: 'user', text: 'from the CLI' },
      { role: 'assistant', text: 'Echo: from the CLI' },
    ]);
  });

  it('does the same over HTTP, and audits who, where, what and the result', async () => {
    const { id, code, state } = await ann.api.call<Proposal>('POST', `sessions/${second.id}/send`, {
      text: 'over HTTP',
    });
    expect(state).toBe('pending');
    const confirmations = await Promise.allSettled(
      [1, 2, 3].map(() => ann.api.call<Proposal>('POST', `proposals/${id}/confirm?wait=20`)),
    );
    expect(confirmations.filter(({ status }) => status === 'fulfilled')).toMatchObject([
      { value: { settled: true, steps: [{ state: 'done' }] } },
    ]);
    expect(timesSent('over HTTP')).toBe(1);

    const records = await rig.admin.json<AuditRecord[]>('audit', '--session', second.localId);
    expect(records.filter(({ detail }) => detail.code === code)).toMatchObject([
      {
        event: 'proposal.made',
        person: 'ann',
        via: 'http',
        session: second.id,
        detail: { action: { text: 'over HTTP' } },
      },
      { event: 'proposal.confirmed', person: 'ann', via: 'http' },
      { event: 'action.done', host: 'box2' },
    ]);
  });

  it("tells the host's owner, and does not repeat to an author what they fetched", async () => {
    expect((await rig.admin.run(['chat'], { input: 'pending\n' })).stdout).toMatch(
      /From ann, on your host box2:.*over HTTP.*Delivered/,
    );
    expect(
      await (await rig.chat('dingtalk:d:own:ann')).from('ann', 'status box2:api'),
    ).not.toContain('Delivered');
  });
});
