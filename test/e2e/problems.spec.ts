import type { Digest } from '#features/digest';
import type { Schedule } from '#features/schedules';
import type { Proposal, Session } from '#protocol';
import {
  Rig,
  until,
  type Box,
  type ClaudeWorker,
  type StandIn,
  type Teammate,
} from '../rig/index.js';

const KEY = `ghp_${'aB3dE6gH9'.repeat(4)}`;

let rig: Rig;
let box: Box;
let ann: Teammate;
let chats = 0;

beforeAll(async () => {
  rig = await Rig.start('notify.grace_seconds = 0');
  ann = await rig.addPerson('ann');
  await rig.api.call('PATCH', 'people/ann', { timeZone: 'Asia/Tokyo' });
  box = await rig.addBox('box', { owner: 'ann' });
});
afterAll(() => rig.close());

/** One of Ann's conversations, which keeps everything that it has been told. */
class Chat {
  all = '';
  private readonly conversation = `chat${++chats}`;

  static async watching(id: string): Promise<Chat> {
    const chat = new Chat();
    await chat.say(`watch @${id}`);
    return chat;
  }

  async say(text: string): Promise<string> {
    let reply = '';
    for await (const part of ann.api.chat({ text, conversation: this.conversation }))
      reply += part.text;
    this.all += `${reply}\n`;
    return reply;
  }

  async hears(pattern: RegExp): Promise<void> {
    await until(async () => (await this.say('notices'), pattern.test(this.all)), {
      context: () => this.all.replaceAll('No notices are waiting.\n', ''),
    });
  }

  count(pattern: RegExp): number {
    return this.all.split(pattern).length - 1;
  }
}

async function busyWith(task: string, project: string, on = box): Promise<StandIn> {
  const worker = await on.standIn(project);
  worker.transcript.prompt('run the tests').reply('All green.').prompt(task);
  worker.register({ status: 'busy' });
  await rig.session(worker.id, { status: 'busy', task });
  return worker;
}

function fail(
  { transcript, register }: Pick<StandIn, 'transcript' | 'register'>,
  text: string,
  fields: object,
): void {
  const message = { role: 'assistant', content: [{ type: 'text', text }] };
  transcript.record({ type: 'assistant', isApiErrorMessage: true, message, ...fields });
  register({ status: 'idle' });
}

const sessionNow = (id: string) => rig.api.get<Session>(`sessions/${id}`);
const hasProblem = (id: string, kind: string | undefined) =>
  until(async () => (await sessionNow(id)).problem?.kind === kind);
const digestOf = async (host = 'box') =>
  (await rig.api.get<Digest>('digest')).hosts.find((each) => each.host === host)!;

describe("an agent's problem", () => {
  it.each([
    [529, 'server_error', 'API Error: 529 Overloaded', 'failed', 'has failed:'],
    [401, 'authentication_failed', 'Not logged in', 'signed out', 'is signed out'],
  ])(
    'shows everywhere after a %i, with no earlier reply',
    async (status, error, text, words, heading) => {
      const worker = await busyWith('deploy it', `p${status}`);
      const chat = await Chat.watching(worker.id);
      fail(worker, text, { error, apiErrorStatus: status });
      await chat.hears(new RegExp(`${heading}.*\n> ${text}`));

      for (const shown of [
        await chat.say(`status ${worker.id}`),
        await rig.admin.ok('status', worker.id),
      ]) {
        expect(shown).toMatch(
          new RegExp(` · ${words}.*\nAbout: run the tests[^]*deploy it\nProblem: ${text}`),
        );
        expect(shown).not.toMatch(/All green|idle/);
      }
      expect(await chat.say('list')).toMatch(new RegExp(`^1\\. p${status} .* · ${words}`));
      expect(await rig.admin.ok('list')).toMatch(
        new RegExp(`run the tests +p${status} +${words} .*deploy it`),
      );
      expect((await digestOf()).failed[0]).toMatchObject({ id: worker.id });
      expect(await rig.admin.run(['wait', worker.id])).toMatchObject({
        code: 2,
        stdout: expect.stringContaining(text),
      });
      expect(chat.count(new RegExp(heading))).toBe(1);
    },
  );

  it("is told once as a limit, in the reader's time, and the answer follows when it goes on", async () => {
    const worker = await busyWith('migrate it', 'limit');
    const chat = await Chat.watching(worker.id);
    // This is 14:00 in Tokyo, two days from now.
    const resetsAt = (Math.floor(Date.now() / 86_400_000) + 2) * 86_400 + 5 * 3600;
    fail(worker, "You've hit your weekly limit", {
      error: 'rate_limit',
      apiErrorStatus: 429,
      apiError: 'usage_limit_reached',
      quotaLimits: { status: 'rejected', resetsAt },
    });
    await chat.hears(/is limited until \w+ \d+\D+14:00:\n> You've hit/);
    expect(await chat.say('list limit')).toMatch(/ · limited until \w+ \d+\D+14:00\n/);
    expect((await digestOf()).waiting).toMatchObject([{ id: worker.id }]);

    worker.register({ status: 'busy' });
    await rig.session(worker.id, { status: 'busy' });
    worker.transcript.reply('Migrated.');
    worker.register({ status: 'idle' });
    await chat.hears(/has finished, and says:\n> Migrated\./);
    expect(chat.count(/is limited|has failed/)).toBe(1);
  });

  it('is told once while it keeps retrying', async () => {
    const { id, transcript, register } = await busyWith('build it', 'retry');
    const chat = await Chat.watching(id);
    const retry = (retryAttempt: number) =>
      transcript.record({
        type: 'system',
        subtype: 'api_error',
        error: { status: 529 },
        retryAttempt,
        retryInMs: 60_000,
      });
    retry(1);
    await chat.hears(/keeps retrying/);
    expect(await chat.say(`status ${id}`)).toMatch(/\) · retrying\n/);
    retry(2);
    fail({ transcript, register }, 'API Error: 529 Overloaded', { apiErrorStatus: 529 });
    await chat.hears(/has failed/);
    expect(chat.count(/keeps retrying/)).toBe(1);
  });
});

it('announces a wait that no adapter knows, outside tmux too, and never answers it', async () => {
  const { id, register } = await busyWith('tidy up', 'odd');
  const chat = await Chat.watching(id);
  register({ status: 'waiting', waitingFor: `sign in with ${KEY}` });
  await chat.hears(/is waiting for you:\n```\nsign in with .*\n```\n.* its own terminal on box/);
  const { code, kind } = await rig.request(id);
  expect([kind, chat.count(/is waiting for you:/)]).toEqual(['unknown', 1]);
  expect(await chat.say('requests')).toContain(`[${code}]`);
  expect(chat.all).not.toContain(KEY);
  expect(await chat.say(`approve ${code}`)).toContain('cannot read this dialog');
  expect(await ann.api.get('proposals')).toEqual([]);
  register({ status: 'idle' });
  await rig.session(id, { status: 'idle' });
});

it('tells of a turn that a reboot cut off, and dates the end of its session then', async () => {
  const far = await rig.addBox('far', { owner: 'ann' });
  const { id, transcript, process, register } = await far.standIn('long');
  transcript.common = { timestamp: new Date(Date.now() - 3_600_000).toISOString() };
  transcript.prompt('take all night');
  register({ status: 'busy', updatedAt: Date.now() - 3_600_000 });
  await rig.session(id, { status: 'busy', task: 'take all night' });
  const chat = await Chat.watching(id);
  await far.agent.stop('SIGKILL');
  await process.stop('SIGKILL');
  await rig.hostIs('far', 'offline');
  const rebootedAt = Date.now();
  await far.startAgent();
  await chat.hears(/ended in the middle of a turn/);
  expect((await rig.session(id, { status: 'ended' })).updatedAt).toBeGreaterThanOrEqual(rebootedAt);
  expect(chat.count(/ended in the middle/)).toBe(1);

  await rig.hub.stop();
  await rig.startHub();
  expect((await rig.session(id, { status: 'ended' })).updatedAt).toBeGreaterThanOrEqual(rebootedAt);
  await rig.hostIs('box', 'online');
});

it('tells once of a turn that failed while the hub was down, and keeps it while its host is away', async () => {
  const away = await rig.addBox('away', { owner: 'ann' });
  const [worker, other] = [await away.standIn('unseen'), await busyWith('go on', 'seen', away)];
  await rig.session(worker.id, { status: 'idle' });
  const chat = await Chat.watching(worker.id);
  await chat.say(`watch @${other.id}`);
  await rig.hub.stop();
  worker.transcript.prompt('deploy it');
  fail(worker, 'Not logged in', { error: 'authentication_failed', apiErrorStatus: 401 });
  await rig.startHub();
  await chat.hears(/is signed out/);

  await away.agent.stop();
  await rig.hostIs('away', 'offline');
  await rig.hub.stop();
  await rig.startHub();
  expect(await sessionNow(worker.id)).toMatchObject({
    status: 'offline',
    problem: { kind: 'signed-out', text: '' },
  });
  fail(other, 'API Error: 529 Overloaded', { apiErrorStatus: 529 });
  await away.startAgent();
  await chat.hears(/has failed/);
  expect([chat.count(/is signed out/), chat.count(/has failed/)]).toEqual([1, 1]);
  await rig.hostIs('box', 'online');
});

it("keeps a key in a session's title out of the proposals that it stores", async () => {
  const { id, transcript } = await box.standIn('keyed');
  transcript.prompt(KEY).reply('Noted.');
  await rig.session(id, { reply: 'Noted.' });
  const { id: proposal, steps } = await rig.api.call<Proposal>('POST', `sessions/${id}/exit`);
  expect(steps[0]).toMatchObject({ label: 'keyed (claude, box)', topic: 'ghp_•••' });
  await rig.api.call('POST', `proposals/${proposal}/cancel`);
});

describe('with a real worker', () => {
  let worker: ClaudeWorker;

  beforeAll(async () => {
    worker = await box.claude();
    await rig.session(worker.id, { status: 'idle' });
    const check = 'echo 3 tests failed; false';
    box.write(
      '.agentmesh/config.toml',
      `[host.workspaces]\nhere = "${worker.cwd}"\n[host.checks.here]\ntest = "${check}"\n`,
    );
  });

  /** The hub has worked out how a turn ended by the time that it can answer this. */
  const endingOf = (turn?: string) =>
    until(async () => {
      const { state } = await rig.api.get<{ state: string }>(
        `sessions/${worker.id}/turns/${turn}`,
        { wait: 5 },
      );
      return state !== 'working' && state;
    });

  async function sendFrom(chat: Chat, words: string): Promise<void> {
    const [, code] = /Code: (\w+)/.exec(await chat.say(`send ${words}`))!;
    await chat.say(`yes ${code}`);
  }

  it('gives one notice for `send --interrupt`, and none of a turn that a denial ended', async () => {
    const chat = await Chat.watching(worker.id);
    await sendFrom(chat, `@${worker.id} DRIP stopped half a thought`);
    const { turn } = await rig.session(worker.id, {
      status: 'busy',
      task: 'DRIP stopped half a thought',
    });
    await sendFrom(chat, `--interrupt @${worker.id} SAY instead`);
    await chat.hears(/> instead/);
    await endingOf(turn);

    await sendFrom(chat, `@${worker.id} TOOL Bash {"command":"touch denied"}`);
    const { code } = await rig.request(worker.id);
    await chat.say(`deny ${code}`);
    await endingOf((await rig.session(worker.id, { status: 'idle' })).turn);
    await sendFrom(chat, `@${worker.id} SAY last`);
    await chat.hears(/> last/);
    expect(chat.all).not.toMatch(/without an answer|has failed/);
    expect(chat.count(/has finished/)).toBe(2);
  });

  it('brings the chat that asked the answer that follows a command in the background', async () => {
    const chat = new Chat();
    const command = `touch began; until [ -e ${box.home}/built ]; do sleep 0.1; done`;
    await sendFrom(
      chat,
      `@${worker.id} TOOL Bash ${JSON.stringify({ command, run_in_background: true })}`,
    );
    await chat.say(`approve ${(await rig.request(worker.id)).code}`);
    await chat.hears(/has answered, and a command of its own still runs/);
    expect((await digestOf()).working).toMatchObject([{ id: worker.id }]);
    expect(await rig.api.get(`sessions/${worker.id}/wait`)).toMatchObject({ outcome: 'working' });
    const waiting = rig.admin.run(['wait', worker.id, '--json']);
    box.write('built', '');
    expect(JSON.parse((await waiting).stdout)).toMatchObject({
      reply: expect.stringMatching(/^Echo:/),
    });
    await chat.hears(/has finished, and says/);
    expect(chat.count(/has answered|has finished/)).toBe(2);
  });

  it('keeps a failed check, across a restart, until it is fixed by anybody or dismissed', async () => {
    const chat = new Chat();
    await sendFrom(chat, `--check test @${worker.id} SAY done`);
    await hasProblem(worker.id, 'check-failed');
    await rig.hub.stop();
    await rig.startHub();
    await rig.session(worker.id, { status: 'idle' });
    const { code } = (await sessionNow(worker.id)).problem!;
    expect(await chat.say(`status ${worker.id}`)).toMatch(
      new RegExp(`check failed[^]*3 tests failed[^]*\`fix ${code}\``),
    );
    expect(await chat.say('digest')).toMatch(/Failed[^]*check failed\nAbout: .*\n> 3 tests failed/);
    expect((await rig.admin.run(['wait', worker.id])).code).toBe(3);

    // The admin did not ask for the check. It fails again, under another code.
    const fix = await rig.api.call<Proposal>('POST', `proposals/${code}/fix`);
    await rig.api.call('POST', `proposals/${fix.id}/confirm`);
    await until(async () => (await sessionNow(worker.id)).problem?.code === fix.code);
    expect(await chat.say(`dismiss ${worker.id}`)).toContain('is dismissed');
    expect((await sessionNow(worker.id)).problem).toBeUndefined();

    await sendFrom(chat, `--check test @${worker.id} SAY again`);
    await hasProblem(worker.id, 'check-failed');
    await worker.prompt('SAY never mind');
    await hasProblem(worker.id, undefined);
  });

  describe('a message that could not be delivered', () => {
    /** It expires, since the worker is busy for as long as it may wait. */
    async function whileUndeliverable(hold: string, act: () => Promise<unknown>): Promise<void> {
      await worker.prompt(`HOLD ${hold}`, 'busy');
      await rig.session(worker.id, { status: 'busy', task: `HOLD ${hold}` });
      await rig.admin.ok('config', 'set', 'queue.wait_minutes', '0.01');
      await act();
      await rig.admin.ok('config', 'unset', 'queue.wait_minutes');
      rig.model.release(hold);
      await rig.session(worker.id, { status: 'idle' });
    }

    it('fails a `wait` that begins afterwards, until the next prompt', async () => {
      await whileUndeliverable('wait', async () => rig.step(await rig.send(worker.id, 'SAY lost')));
      expect(await rig.admin.run(['wait', worker.id])).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/"SAY lost".*waited too long/),
      });
      await worker.prompt('SAY found');
      await rig.session(worker.id, { reply: 'found' });
      expect((await rig.admin.run(['wait', worker.id])).code).toBe(0);
    });

    it('keeps its schedule failed, until it is dismissed or a later run goes well', async () => {
      const chat = new Chat();
      const { code } = await ann.account.json<Proposal>(
        'send',
        worker.id,
        'SAY nightly',
        '--when',
        'in 10 hours',
        '--yes',
      );
      const failure = async () => (await rig.api.get<Schedule[]>('schedules'))[0]!.failure;
      const runNow = async () => {
        const run = await rig.api.call<Proposal>('POST', `schedules/${code}/run`);
        await rig.api.call('POST', `proposals/${run.id}/confirm`);
        await rig.step(run);
      };
      await whileUndeliverable('first', runNow);
      expect(await chat.say('digest')).toMatch(
        new RegExp(
          `Failed.*\nSchedule ${code}: .*\n.*waited too long.*\n\`schedules run ${code}\``,
        ),
      );
      expect(await chat.say(`schedules dismiss ${code}`)).toContain('is dismissed');
      expect(await failure()).toBeUndefined();

      await whileUndeliverable('second', runNow);
      expect(await failure()).toBeDefined();
      await runNow();
      expect([await failure(), (await digestOf()).failedSchedules]).toEqual([undefined, []]);
    });
  });

  it('resumes a session that has ended since, to fix its check', async () => {
    await sendFrom(new Chat(), `--check test @${worker.id} SAY at last`);
    await hasProblem(worker.id, 'check-failed');
    await worker.end();
    const { problem } = await rig.session(worker.id, { status: 'ended' });
    // However long ago it ended, it is listed until the check is dealt with.
    const socket = await rig.socket();
    expect(await socket.emitWithAck('sessions.subscribe', { days: 0 })).toMatchObject({
      value: expect.arrayContaining([expect.objectContaining({ id: worker.id })]),
    });
    await rig.admin.ok('config', 'set', 'list.ended_days', '0');
    await until(
      async () => (await rig.api.get<Session[]>('sessions', { status: 'ended' })).length === 1,
    );
    expect(await rig.admin.json('list', 'ended')).toMatchObject([{ id: worker.id }]);
    const { steps } = await ann.api.call<Proposal>('POST', `proposals/${problem!.code}/fix`);
    expect(steps.map(({ action }) => action.kind)).toEqual(['takeover', 'send', 'check']);
  });
});
