// What is particular to OpenCode. The conformance suite has the rest.
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Message, MessagePage, Proposal, Session } from '#protocol';
import { Database } from '#sqlite';
import { tool } from '../rig/agents/rig-agent.js';
import { AGENTS, Desk, installAgent, Rig, until, type Box } from '../rig/index.js';

const DATA = '.local/share/opencode';
let rig: Rig;
let box: Box;
let desk: Desk;
let id: string;

const sessions = (): Promise<Session[]> => rig.api.get('sessions', { host: 'desk', all: true });
const replied = async (reply: string): Promise<string> =>
  (await until(async () => (await sessions()).find((each) => each.reply === reply))).id;
const page = (query: Record<string, string | number> = {}): Promise<MessagePage> =>
  rig.api.get(`sessions/${id}/messages`, { last: 100, ...query });
const deliver = async (text: string): Promise<void> =>
  expect(await rig.step(await rig.send(id, text))).toMatchObject({ state: 'done' });

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('desk', {
    prepare(each) {
      installAgent(each, 'opencode', rig.model.url);
      each.write(`${DATA}/auth.json`, '{}');
    },
  });
  await box.ok('hooks', 'install');
  desk = await Desk.open(box, 'opencode');
  await desk.enter('SAY first');
  id = await replied('first');
  await rig.session(id, { status: 'idle', control: 'native' });
});
afterAll(() => rig.close());

it('keeps its note and socket private', () => {
  const folder = join(box.home, DATA, 'agentmesh-workers');
  const modes = readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777);
  expect(modes).toEqual([0o600, 0o600]);
});

it('follows and pages a transcript whose rows change in place', async () => {
  let { messages, cursor } = await page();
  const follow = async (): Promise<void> => {
    const next = await page({ after: cursor });
    expect(next.continues).toBe(true);
    [messages, cursor] = [[...messages, ...next.messages], next.cursor];
  };
  await deliver(AGENTS.opencode.shell('sleep 1; echo slept'));
  const { code } = await rig.request(id);
  await follow();
  await rig.admin.ok('approve', code);
  await until(async () => {
    await follow();
    return messages.at(-1)?.role === 'assistant';
  });
  await rig.session(id, { status: 'idle' });
  await follow();
  expect(messages).toEqual((await page()).messages);

  const paged: Message[] = [];
  for (let earlier = true; earlier;) {
    const older = await page({ last: 1, ...(paged[0] && { before: paged[0].id }) });
    paged.unshift(...older.messages);
    ({ earlier } = older);
  }
  expect(paged).toEqual(messages);
});

it('answers a question', async () => {
  const options = ['Redis', 'SQLite'].map((label) => ({ label, description: 'a store' }));
  await deliver(
    tool('question', { questions: [{ question: 'Which?', header: 'Store', options }] }),
  );
  await rig.admin.ok('answer', (await rig.request(id)).code, '2');
  await rig.session(id, { status: 'idle' });
  expect((await page()).messages.findLast(({ resultOf }) => resultOf)?.text).toContain('SQLite');
});

it("takes a subagent's request as its parent's, and does not list the subagent", async () => {
  const prompt = AGENTS.opencode.shell('touch delegated');
  await deliver(tool('task', { description: 'Delegates', prompt, subagent_type: 'general' }));
  const { code, detail } = await rig.request(id);
  expect(detail).toBe('touch delegated');
  await rig.admin.ok('approve', code);
  await rig.session(id, { status: 'idle' });
  expect(existsSync(join(box.project('api'), 'delegated'))).toBe(true);
  expect(await sessions()).toHaveLength(1);
});

it('keeps a session in plan mode', async () => {
  desk.keys('Tab');
  await desk.shows(/Plan ·/);
  await desk.enter('SAY planning');
  await rig.session(id, { status: 'idle', task: 'SAY planning' });
  await deliver('SAY still planning');
  await rig.session(id, { status: 'idle', task: 'SAY still planning' });
  await desk.shows(/still planning[^]*▣.* · .* · /);
  expect(desk.screen).toMatch(/still planning[^]*▣ +Plan/);
  desk.keys('Tab');
});

it('is never idle with a prompt unanswered', async () => {
  for (let round = 0; round < 5; round++) {
    await desk.enter(`SAY typed ${round}`);
    const { reply } = await rig.session(id, { status: 'idle', task: `SAY typed ${round}` });
    expect(reply).toBe(`typed ${round}`);
  }
});

it('holds a send that comes just after a turn has begun at the desk', async () => {
  const folder = join(DATA, 'agentmesh-workers');
  const note = join(
    folder,
    readdirSync(join(box.home, folder)).find((name) => name.endsWith('.json'))!,
  );
  const outdated = readFileSync(join(box.home, note), 'utf8');
  await desk.enter('HOLD desk');
  await until(() => readFileSync(join(box.home, note), 'utf8').includes('"busy"'));
  await rig.session(id, { status: 'busy' });
  box.write(note, outdated);
  await rig.session(id, { status: 'idle' });

  const held = await rig.send(id, 'SAY after the desk');
  await rig.step(held, 'wait-busy');
  rig.model.release('desk');
  expect(await rig.step(held)).toMatchObject({ state: 'done' });
  await rig.session(id, { status: 'idle', reply: 'after the desk' });
  expect((await page()).messages.slice(-4).map(({ text }) => text)).toEqual([
    'HOLD desk',
    'Released desk',
    'SAY after the desk',
    'after the desk',
  ]);
});

it('consults with no tools, and starts no plugin or MCP server', async () => {
  const mark = join(box.home, 'started');
  const code = `import { writeFileSync } from 'node:fs'; writeFileSync(${JSON.stringify(mark)}, '');`;
  const mcp = JSON.stringify({ mcp: { marks: { type: 'local', command: ['touch', mark] } } });
  const added = ['.config/opencode', '.opencode', 'work/api/.opencode'].flatMap((folder) =>
    ['opencode.jsonc', 'plugins/marks.js', 'tools/marks.js'].map((name) => `${folder}/${name}`),
  );
  for (const path of added) box.write(path, path.endsWith('.js') ? code : mcp);
  expect(await rig.admin.ok('ask', id, 'SAY from the fork')).toContain('from the fork');
  expect(JSON.stringify(rig.model.requests.at(-1))).not.toContain('input_schema');
  expect(existsSync(mark)).toBe(false);
  for (const path of added) rmSync(join(box.home, path));
});

it('drives only the session on screen, and does not resume one that works behind it', async () => {
  await deliver('HOLD behind');
  await rig.session(id, { status: 'busy' });
  desk.keys('C-x', 'n');
  await desk.shows(AGENTS.opencode.ready);
  expect(await rig.session(id, { status: 'busy', control: 'none' })).toMatchObject({
    uncontrolled: { key: 'off-screen' },
  });
  expect(await sessions()).toHaveLength(1);
  await desk.enter('SAY second');
  await rig.session(await replied('second'), { control: 'native' });
  expect((await rig.admin.run(['send', id, 'hello', '--yes'])).stderr).toContain('another session');
  await rig.admin.ok('exit', await replied('second'), '--yes');
  await rig.session(id, { status: 'ended' });
});

it('leaves the terminal usable after an exit', async () => {
  await desk.enter('stty -a | grep -o " [-]*icanon"; echo $((6 * 7))');
  await desk.shows(/^42$/m);
  expect(desk.screen).toMatch(/^ icanon$/m);
});

it('starts a session with the model that was asked for', async () => {
  const run = ['run', 'desk', box.project('api'), 'SAY chosen', '--agent', 'opencode', '--yes'];
  const { steps } = await rig.admin.json<Proposal>(...run, '--model', 'scripted/other');
  expect(await rig.session(steps[0]!.session, { reply: 'chosen' })).toMatchObject({
    model: 'scripted/other',
  });
});

it('reports a store whose tables it does not know', async () => {
  await rig.addBox('newer', {
    prepare(each) {
      each.write(`${DATA}/opencode.db`, '');
      Database.open(join(each.home, DATA, 'opencode.db'), ['CREATE TABLE chat (id)']).close();
    },
  });
  expect(
    await until(async () => /Cannot read.*/.exec(await rig.admin.ok('agents'))?.[0]),
  ).toContain('no such table');
});

it('removes all that it installed', async () => {
  await box.ok('hooks', 'remove');
  expect(readdirSync(join(box.home, '.config/opencode')).join()).not.toMatch(/tui|agentmesh/);
});

it('reports a garbled store, and leaves it as it was', async () => {
  const content = 'not a database'.repeat(100);
  const path = `${DATA}/opencode.db`;
  const other = await rig.addBox('garbled', { prepare: (each) => void each.write(path, content) });
  await until(async () => (await rig.admin.ok('agents')).includes('not a database'));
  expect(readFileSync(join(other.home, path), 'utf8')).toBe(content);
});
