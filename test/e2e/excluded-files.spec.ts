import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Proposal, Session } from '#protocol';
import {
  AGENTS,
  type AgentName,
  Desk,
  installAgent,
  Rig,
  until,
  type Box,
  type ClaudeWorker,
} from '../rig/index.js';

const SECRET = 'marmalade';
const ODD_NAMES = ['[client] acme', 'a (old) {1,2}', 'back\\slash !#', 'é 客户 '];
/** How the model of each other agent would read a file. */
const READERS = {
  codex: (path: string) => AGENTS.codex.shell(`cat '${path}'`),
  gemini: (path: string) => `TOOL read_file ${JSON.stringify({ file_path: path })}`,
  opencode: (path: string) => `TOOL read ${JSON.stringify({ filePath: path })}`,
  pi: (path: string) => `TOOL read ${JSON.stringify({ path })}`,
};

let rig: Rig;
let box: Box;

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box', {
    prepare(each) {
      for (const name of Object.keys(READERS)) installAgent(each, name as AgentName, rig.model.url);
      // A hook is installed only for an agent that has run before.
      each.write('.local/share/opencode/used', '');
      const folders = ['docs/private', ...ODD_NAMES].map((name) => `work/api/${name}`);
      for (const folder of folders) each.write(`${folder}/s.txt`, `${SECRET}\n`);
      each.write('work/api/notes.txt', 'notes at the root');
      each.write('work/api/docs/notes.txt', 'notes in the docs');
      symlinkSync('private/s.txt', join(each.home, 'work/api/docs/link'));
      each.write('work/api/key.pem', `${SECRET}\n`);
      each.write('work/lib/vault/s.txt', `${SECRET}\n`);
      each.write('work/lib/open.txt', 'open to all');
      const paths = [...folders, 'work/api/*.pem', 'work/lib/vault'];
      const exclude = JSON.stringify(paths.map((path) => `~/${path}`));
      each.write('.agentmesh/config.toml', `host.exclude = ${exclude}`);
    },
  });
});
afterAll(() => rig.close());
beforeEach(() => void (rig.model.requests.length = 0));

const heard = () => JSON.stringify(rig.model.requests);
const propose = (id: string, text: string) =>
  rig.api.call<Proposal>('POST', `sessions/${id}/send`, { text });
const confirm = async ({ id }: Proposal) =>
  (await rig.step(await rig.api.call<Proposal>('POST', `proposals/${id}/confirm`))).reason!.key;
const send = async (id: string, text: string) => confirm(await propose(id, text));

async function idleAfter(said: string) {
  const isIt = ({ reply, status }: Session) => reply === said && status === 'idle';
  return (await until(async () => (await rig.api.get<Session[]>('sessions')).find(isIt))).id;
}

describe.each(['2.1.358', '2.1.150'] as const)('Claude Code %s', (version) => {
  const flags = '--permission-mode default --allowedTools Bash';
  let worker: ClaudeWorker;
  const cd = async (folder: string) => {
    await rig.session(worker.id, { status: 'idle' });
    await worker.prompt(`TOOL Bash {"command":"cd ${folder}"}`);
    const place = join(worker.cwd, folder);
    await rig.session(worker.id, {
      status: 'idle',
      workingDirectory: folder === 'docs' ? place : undefined,
    });
  };

  beforeAll(async () => void (worker = await box.claude({ version, flags })));
  afterAll(() => worker.close());

  it('reads no excluded directory in a consult, whatever its name', async () => {
    await worker.prompt('SAY ready');
    await rig.session(worker.id, { status: 'idle' });
    const ask = (question: string) => rig.admin.ok('ask', worker.id, question);
    const use = (tool: string, input: object) => ask(`TOOL ${tool} ${JSON.stringify(input)}`);
    for (const name of [...ODD_NAMES.map((each) => `${each}/s.txt`), 'docs/link'])
      await use('Read', { file_path: join(worker.cwd, name) });
    await ask('Look at @"this @docs/private/s.txt "');
    expect(await use('Grep', { pattern: 'marma|notes', output_mode: 'content' })).toContain('root');
    expect(await use('Glob', { pattern: '**/*.txt' })).not.toMatch(/\/s\.txt/);
    expect(heard()).not.toContain(SECRET);
  });

  it('attaches no other file than the proposal named, if the worker moves meanwhile', async () => {
    const [named, plain] = [
      await propose(worker.id, 'read @notes.txt'),
      await propose(worker.id, 'ask @ann'),
    ];
    await cd('docs');
    expect([await confirm(named), await confirm(plain)]).toEqual(['attachment-moved', 'delivered']);
    expect(heard()).not.toContain('notes in the docs');
  });

  it('names and attaches the file in the directory that the worker has moved to', async () => {
    const proposal = await propose(worker.id, 'read @notes.txt');
    expect(proposal.steps[0]!.notes).toContainEqual({
      key: 'attaches',
      values: { path: join(worker.cwd, 'docs/notes.txt') },
    });
    expect(await confirm(proposal)).toBe('delivered');
    await until(() => heard().includes('notes in the docs'));
  });

  it.each(['@private/s.txt', '@link#top', '@link请看', '@"a @private/s.txt "', '@" link "'])(
    'refuses %s there',
    async (text) => expect(await send(worker.id, `see ${text}`)).toBe('attachment-excluded'),
  );

  it('starts from its own directory again once it has left the session and come back', async () => {
    const { localId } = worker;
    await worker.enter('/clear');
    await rig.session(worker.id, { status: 'ended' });
    await worker.enter(`/resume ${localId}`);
    await rig.session(worker.id, { status: 'idle', control: 'tmux' });
    expect(await send(worker.id, 'see @docs/private/s.txt')).toBe('attachment-excluded');
    const proposal = await propose(worker.id, 'back to @notes.txt');
    expect(proposal.steps[0]!.notes[0]!.values).toEqual({ path: join(worker.cwd, 'notes.txt') });
    expect(await confirm(proposal)).toBe('delivered');
  });

  it('starts from its own directory again once it is resumed', async () => {
    const { localId } = worker;
    await cd('docs');
    worker.close();
    await rig.session(worker.id, { status: 'ended' });
    worker = await box.claude({ version, flags: `${flags} --resume ${localId}` });
    await rig.session(worker.id, { status: 'idle', control: 'tmux' });
    const proposal = await propose(worker.id, 'again @notes.txt');
    expect(proposal.steps[0]!.notes[0]!.values).toEqual({ path: join(worker.cwd, 'notes.txt') });
    expect(`${await confirm(proposal)}\n${worker.screen}`).toMatch(/^delivered/);
    await until(() => heard().includes('notes at the root'));
  });
});

it("keeps a consult that may read anywhere out of excluded sessions' transcripts", async () => {
  const { transcript } = await box.standIn('api/docs/private');
  transcript.prompt(SECRET);
  box.write('.claude/settings.json', JSON.stringify({ permissions: { allow: ['Read'] } }));
  const worker = await box.claude();
  await rig.session(worker.id, { status: 'idle' });
  const read = JSON.stringify({ file_path: transcript.path });
  expect(await rig.admin.ok('ask', worker.id, `TOOL Read ${read}`)).not.toContain(SECRET);
  worker.close();
});

describe.each(Object.keys(READERS) as (keyof typeof READERS)[])('%s', (name) => {
  let desk: Desk;
  let id: string;

  beforeAll(async () => {
    await box.ok('hooks', 'install');
    desk = await Desk.open(box, name);
    await desk.enter(`SAY ${name} is ready`);
    id = await idleAfter(`${name} is ready`);
  });
  afterAll(() => desk.close());

  it('reads no excluded file in a consult, by a tool or by a mention', async () => {
    const [odd, plain] = ['[client] acme', 'docs/private'].map((folder) =>
      join(box.project('api'), folder, 's.txt'),
    );
    await rig.admin.run(['ask', id, `@${plain} and @"${odd}"\n${READERS[name](odd!)}`]);
    expect(heard()).toContain('[client] acme');
    expect(heard()).not.toContain(SECRET);
  });

  if (name !== 'gemini') {
    it('attaches nothing for a mention', async () => {
      expect(await send(id, 'see @docs/private/s.txt')).toBe('delivered');
      await until(() => heard().includes('see @docs'));
      expect(heard()).not.toContain(SECRET);
    });
    return;
  }

  it.each([
    ['see@docs/private/s.txt', 'attachment-excluded'],
    ['see @docs/priv\\ate/s.txt', 'attachment-excluded'],
    ['see @docs/link:1,please', 'attachment-excluded'],
    ['see @ate/s.txt', 'attachment-uncertain'],
    ['see @docs', 'attachment-uncertain'],
    ['see \\@ate/s.txt and @notes.txt:1', 'delivered'],
  ])('answers `%s` with %s', async (text, reason) => {
    const outcome = await send(id, text);
    if (outcome === 'delivered') await until(() => rig.model.requests.length > 0);
    expect([outcome, heard().includes(SECRET)]).toEqual([reason, false]);
  });
});

describe('Gemini CLI in a project that holds nothing excluded', () => {
  async function open(word: string, flags = '') {
    const desk = await Desk.open(box, 'gemini', undefined, `cd ../web; gemini ${flags}`);
    await desk.enter(`SAY ${word}`);
    return { desk, id: await idleAfter(word) };
  }

  beforeAll(async () => {
    box.project('web');
    box.write('.gemini/trustedFolders.json', JSON.stringify({ [box.project('')]: 'TRUST_FOLDER' }));
    await box.ok('hooks', 'install');
  });

  it('searches no directory added at the desk that holds an excluded one', async () => {
    const { desk, id } = await open('alone');
    expect(await send(id, 'Ask ann@example.com.\nSAY asked')).toBe('delivered');
    await idleAfter('asked');
    await desk.type('/directory add ../lib');
    // A space closes the list of completions, from which Enter would choose.
    await desk.enter(' ');
    await desk.shows(/Successfully added/);
    expect(await send(id, 'see @s.txt')).toBe('attachment-uncertain');
    desk.close();
  });

  it('attaches only what is named exactly in a directory that it was started with', async () => {
    const { desk, id } = await open('with more', '--include-directories ../lib');
    expect(await send(id, 'see @vault/s.txt')).toBe('attachment-uncertain');
    expect(await send(id, 'see @../lib/open.txt')).toBe('delivered');
    await until(() => heard().includes('open to all'));
    expect(heard()).not.toContain(SECRET);
    desk.close();
  });
});
