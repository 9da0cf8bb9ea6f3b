import { execFileSync } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Session, TurnEnding } from '#protocol';
import { Rig, until, type Box, type ClaudeWorker } from '../rig/index.js';

let rig: Rig;
let box: Box;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
});
afterAll(() => rig.close());

describe.each(['2.1.358', '2.1.150'] as const)('Claude Code %s', (version) => {
  let worker: ClaudeWorker;
  const name = version.replaceAll('.', '');

  beforeAll(async () => {
    worker = await box.claude({
      version,
      // Only a subscription has a usage limit.
      before:
        'unset ANTHROPIC_API_KEY; CLAUDE_CODE_OAUTH_TOKEN=sk-ant-oat01-made-up CLAUDE_CODE_ENABLE_TODO_TOOLS=1',
      flags: '--permission-mode default --allowedTools "Bash(cat *)"',
    });
    await rig.session(worker.id, { status: 'idle' });
  });
  afterAll(() => worker.end());

  /** Sends the text, and waits until its turn is as the test says. */
  async function after(text: string, test: (session: Session) => unknown): Promise<Session> {
    expect(await rig.step(await rig.send(worker.id, text))).toMatchObject({ state: 'done' });
    return now((session) => session.task === text && test(session));
  }

  function now(test: (session: Session) => unknown): Promise<Session> {
    let session: Session;
    return until(async () => !!test((session = await rig.session(worker.id))) && session, {
      context: () => `${JSON.stringify(session)}\n${worker.screen}`,
    });
  }

  const isAnswered = ({ status, reply }: Session) => status === 'idle' && reply;

  it('is titled by its first prompt, and shows its tasks', async () => {
    expect(await after('SAY All green.', isAnswered)).toMatchObject({
      name: 'api',
      title: 'SAY All green.',
    });
    await after('TOOL TaskCreate {"subject":"Ship","description":"All"}', isAnswered);
    const { todos } = await after(
      'TOOL TaskUpdate {"taskId":"1","status":"in_progress"}',
      isAnswered,
    );
    expect(todos).toEqual([{ text: 'Ship', status: 'active' }]);
  });

  it('is retrying until the model answers', async () => {
    const retrying = await after(`FAIL 500 down${name}`, ({ problem }) => problem);
    expect([retrying.problem!.kind, retrying.reply]).toEqual(['retrying', undefined]);
    rig.model.release(`down${name}`);
    expect((await now(isAnswered)).problem).toBeUndefined();
  });

  it('has failed when its turn ends in a denial', async () => {
    await after('TOOL Bash {"command":"touch made"}', ({ status }) => status === 'waiting');
    const { code } = await rig.request(worker.id);
    await rig.admin.ok('deny', code);
    const { problem } = await now((session) => session.status === 'idle' && session.problem);
    expect(problem).toEqual({
      kind: 'failed',
      text: expect.stringContaining('(Bash: touch made)'),
    });
  });

  it('ends its turn with the answer that follows a background subagent', async () => {
    const input = { description: 'count', run_in_background: true, prompt: `HOLD ${name}` };
    const started = await after(
      `TOOL Agent ${JSON.stringify(input)}`,
      ({ status, reply }) => status === 'busy' && reply,
    );
    const ending = until(async () => {
      const path = `sessions/${worker.id}/turns/${started.turn}`;
      const { state, message } = await rig.api.get<TurnEnding>(path, { wait: 2 });
      return state !== 'working' && { state, text: message?.text };
    });
    rig.model.release(name);
    expect(await ending).toEqual({ state: 'finished', text: expect.stringMatching(/^Echo:/) });
  });

  it('takes messages while a command runs in the background, and answers when that ends', async () => {
    execFileSync('mkfifo', [join(worker.cwd, name)]);
    const call = `TOOL Bash {"command":"cat ${name}","run_in_background":true}`;
    await after(call, (session) => isAnswered(session) && session.awaitsCommand);
    const { turn, awaitsCommand } = await after(
      'SAY still here',
      (session) => isAnswered(session) && session.background,
    );
    expect(awaitsCommand).toBeUndefined();
    await writeFile(join(worker.cwd, name), 'done');
    const ended = await now((session) => !session.background && session.reply?.startsWith('Echo:'));
    expect(ended.turn).toBe(turn);
  });

  it('is signed out when its key is refused', async () => {
    const { problem } = await after('FAIL 401', ({ failed }) => failed);
    expect(problem).toMatchObject({ kind: 'signed-out' });
  });

  it('is limited until the time that the agent gives', async () => {
    rig.model.limitEndsAt = 60 * Math.ceil(Date.now() / 60_000) + 7200;
    const { problem } = await after('FAIL limit', ({ failed }) => failed);
    expect(problem).toMatchObject({ kind: 'limited', until: rig.model.limitEndsAt * 1000 });
  });
});
