// What holds for each agent that is steered through a script which agentmesh installs in it.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { MessagePage, Proposal, Session } from '#protocol';
import { AGENTS, Desk, installAgent, Rig, until, type Box } from '../rig/index.js';

interface Agent {
  readonly name: 'opencode' | 'pi';
  /** This is the folder of its pid files, in the home. */
  readonly workers: string;
  readonly prepare: (box: Box) => void;
}

/** A worker that was started by hand, and has had one turn. */
export class ScriptedWorker {
  rig!: Rig;
  box!: Box;
  desk!: Desk;
  id!: string;

  constructor(readonly agent: Agent) {}

  async start(): Promise<void> {
    const { name, prepare } = this.agent;
    this.rig = await Rig.start();
    this.box = await this.rig.addBox('desk', {
      prepare: (box) => {
        installAgent(box, name, this.rig.model.url);
        prepare(box);
      },
    });
    await this.box.ok('hooks', 'install');
    this.desk = await Desk.open(this.box, name);
    await this.begin('first');
  }

  /** Types the first prompt of a session, which is then the one under test. */
  async begin(reply: string): Promise<void> {
    await this.desk.enter(`SAY ${reply}`);
    const sessions = (): Promise<Session[]> => this.rig.api.get('sessions', { all: true });
    ({ id: this.id } = await until(async () =>
      (await sessions()).find((each) => each.reply === reply),
    ));
    await this.is({ status: 'idle', steerable: true });
  }

  is(expected: Partial<Session>): Promise<Session> {
    return this.rig.session(this.id, expected);
  }

  /** Runs a verb of the built command on the session. */
  ok(verb: string, ...words: string[]): Promise<string> {
    return this.rig.admin.ok(verb, this.id, ...words);
  }

  async refusal(verb: string, ...words: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.rig.admin.run([verb, this.id, ...words]);
    return code === 0 ? '' : stdout + stderr;
  }

  steer(text: string): Promise<Proposal> {
    return this.send({ text, now: true });
  }

  /** Proposes and confirms it, without waiting for its result. */
  async send(body: { text: string; now?: true }): Promise<Proposal> {
    const { api } = this.rig;
    const { id } = await api.call<Proposal>('POST', `sessions/${this.id}/send`, body);
    return api.call<Proposal>('POST', `proposals/${id}/confirm`);
  }

  async texts(): Promise<string[]> {
    const page = await this.rig.api.get<MessagePage>(`sessions/${this.id}/messages`, { last: 200 });
    return page.messages.map(({ text }) => text);
  }

  /** Returns all that the model was given in its latest request. */
  get lastRequest(): string {
    return JSON.stringify(this.rig.model.requests.at(-1)!.messages);
  }

  get workerFiles(): string[] {
    const folder = join(this.box.home, this.agent.workers);
    return readdirSync(folder).map((name) => join(folder, name));
  }
}

export function describeSteering(worker: ScriptedWorker): void {
  const { shell } = AGENTS[worker.agent.name];

  // Each test goes on from where the last left the worker, so after a failure the rest fail at once.
  beforeEach(async () => {
    const { status } = await worker.is({});
    if (status !== 'idle') throw new Error(`The worker was left ${status}:\n${worker.desk.screen}`);
  });

  async function beginTurn(text: string): Promise<void> {
    await worker.rig.step(await worker.rig.send(worker.id, text), 'done');
    await until(() => worker.lastRequest.includes(text));
    await worker.is({ status: 'busy' });
  }

  it('keeps its socket private', () => {
    expect(worker.workerFiles.map((path) => statSync(path).mode & 0o777)).toEqual([0o600, 0o600]);
  });

  it('steers during a tool call, which goes on, and tells the chat of one finish', async () => {
    const { rig, box, id } = worker;
    await rig.addPerson('ann');
    const chat = await rig.chat();
    let heard = '';
    const say = async (text: string): Promise<string> => (heard += await chat.from('ann', text));
    const hears = (pattern: RegExp) =>
      until(async () => pattern.test(await say('grants')), { context: () => heard });
    box.write('work/api/wait.sh', 'until [ -e go ]; do sleep 0.1; done; echo saw-it');
    await say(`send @${id} ${shell('touch begun; sh wait.sh')}`);
    await say('yes');
    await until(() => existsSync(join(box.project('api'), 'begun')));
    const { turn } = await worker.is({ status: 'busy' });

    heard = '';
    await say(`send --now @${id} HOLD steered`);
    await say('yes');
    await hears(/Queued in the agent/);
    expect(worker.lastRequest).not.toContain('HOLD steered');
    box.write('work/api/go', '');
    await hears(/Queued in the agent[^]*Delivered/);
    rig.model.release('steered');
    await hears(/has finished[^]*Released steered/);
    expect(worker.lastRequest).toMatch(/saw-it.*HOLD steered/);
    await worker.is({ status: 'idle', turn, task: 'HOLD steered', reply: 'Released steered' });

    await say(`send @${id} SAY afterwards`);
    await say('yes');
    await hears(/has finished[^]*has finished[^]*afterwards/);
    expect(heard.match(/has finished/g)).toHaveLength(2);
  });

  it('steers during a streamed answer, which it lets finish', async () => {
    const { rig } = worker;
    await beginTurn('DRIP stream So far');
    const sent = await worker.steer('SAY redirected');
    await rig.step(sent, 'queued');
    rig.model.release('stream');
    expect(await rig.step(sent)).toMatchObject({ state: 'done' });
    await worker.is({ status: 'idle', reply: 'redirected' });
    expect(worker.lastRequest).toMatch(/Released stream.*SAY redirected/);
  });

  it('follows a queued message across a restart of the host-agent', async () => {
    const { rig, box } = worker;
    await beginTurn('HOLD restart');
    const sent = await worker.steer('SAY outlasted');
    await rig.step(sent, 'queued');
    await box.agent.stop();
    await rig.step(sent, 'wait-answer');
    await box.startAgent();
    await rig.step(sent, 'queued');
    rig.model.release('restart');
    expect(await rig.step(sent)).toMatchObject({ state: 'done' });
    await worker.is({ status: 'idle', reply: 'outlasted' });
  });

  it('delivers a message once when it comes as the turn ends', async () => {
    const { rig } = worker;
    for (const lagMs of [0, 20, 60]) {
      await beginTurn(`HOLD end-${lagMs}`);
      const sent = await worker.steer(`SAY late ${lagMs}`);
      setTimeout(() => rig.model.release(`end-${lagMs}`), lagMs);
      expect(await rig.step(sent)).toMatchObject({ state: 'done' });
      await worker.is({ status: 'idle', reply: `late ${lagMs}` });
      expect(worker.lastRequest.split(`SAY late ${lagMs}`)).toHaveLength(2);
    }
  });

  it('drops a queued message at an interrupt, says so, and leaves the draft', async () => {
    const { rig, desk } = worker;
    await beginTurn('HOLD interrupted');
    await desk.type('SAY my draft');
    const sent = await worker.steer('Too late.\n\n\tSAY never');
    await rig.step(sent, 'queued');
    await worker.ok('interrupt', '--yes');
    expect(await rig.step(sent)).toMatchObject({ reason: { key: 'queued-then-lost' } });
    await worker.is({ status: 'idle', task: 'HOLD interrupted' });

    desk.keys('Enter');
    await worker.is({ status: 'idle', task: 'SAY my draft', reply: 'my draft' });
    expect(worker.lastRequest).not.toContain('Too late');
  });
}

/** `member` is the one that the released script leaves out of its pid file. */
export async function expectNothingOfferedWithout(
  worker: ScriptedWorker,
  member: string,
): Promise<void> {
  const path = worker.workerFiles.find((each) => each.endsWith('.json'))!;
  const content = JSON.parse(readFileSync(path, 'utf8')) as object;
  writeFileSync(path, JSON.stringify({ ...content, [member]: undefined, updatedAt: Date.now() }));
  await worker.is({ steerable: undefined });
  const { stdout } = await worker.rig.admin.run(['commands', worker.id]);
  expect(stdout).not.toContain('compact');
}
