import type { Proposal, Session } from '#protocol';
import { labelOf } from '#wording';
import {
  RawClient,
  Rig,
  ScriptedMessenger,
  until,
  type Box,
  type StandIn,
  type Teammate,
} from '../rig/index.js';

let rig: Rig;
let model: ScriptedMessenger;
let ann: Teammate;
let box1: Box;
let box2: Box;
let apis: StandIn[];
let credentials: Record<string, string>;

beforeAll(async () => {
  model = await ScriptedMessenger.start();
  rig = await Rig.start(
    `[messenger]\nbase_url = "${model.url}"\napi_key = "made-up"\nmodel = "scripted"`,
  );
  ann = await rig.addPerson('ann');
  [box1, box2] = await Promise.all([rig.addBox('box1'), rig.addBox('box2')]);
  // The busy ones come first in a list of all, so no row of it is the same as in box2's.
  apis = [
    await box1.standIn('api', { name: 'api', status: 'busy' }),
    await box1.standIn('api', { name: 'second', status: 'busy' }),
    await box2.standIn('api', { name: 'third' }),
  ];
  const shop = await box2.standIn('shop');
  for (const { transcript } of apis) transcript.prompt('find the needle');
  for (const { id } of [...apis, shop]) await rig.session(id);
  await until(async () => (await rig.admin.json<object[]>('search', 'needle')).length === 3);
  credentials = { AGENTMESH_URL: rig.url, AGENTMESH_TOKEN: rig.api.credentials.token };
});
afterAll(async () => {
  await rig.close();
  model.stop();
});

const LABEL = /\S+ \(claude, box\d\)/g;
const handleOf = async ({ id }: StandIn) => (await rig.session(id)).handle;
/** A chat's row gives a label, and the command line's table a handle. */
const rowIn = (list: string, row: number) =>
  new RegExp(`^${row}\\.? +(?:▶ )?(\\S+(?: \\(.*?\\))?)`, 'm').exec(list)![1]!;
const asMcp = () => new RawClient(rig.api.credentials, { 'x-agentmesh-client': 'mcp' });

describe('a name that fits three live sessions, though only one is called so', () => {
  it.each([
    [['send', 'api', 'deploy it', '--yes']],
    [['send', 'api', 'deploy it', '--when', 'in 2 hours', '--time-zone', 'UTC', '--yes']],
    [['send', 'shop', '@box1:api', 'deploy it', '--yes']],
    [['exit', 'api', '--yes']],
  ])('is refused by the command line in %j', async (args) => {
    expect((await rig.admin.run(args)).stderr).toMatch(/fits [23] sessions/);
  });

  it('is refused over HTTP, for MCP and in chat', async () => {
    for (const api of [rig.api, asMcp()])
      await expect(api.call('POST', 'sessions/api/exit')).rejects.toThrow(/fits 3 sessions/);
    const chat = await rig.chat();
    for (const text of [
      'send @api deploy it',
      'use api',
      'in 2 hours --tz UTC, send @api deploy it',
    ])
      expect(await chat.from('ann', text)).toMatch(/fits 3 sessions/);
  });

  it('is not settled by the model, unless the words tell them apart', async () => {
    const chat = await rig.chat();
    const line = `exit @${await handleOf(apis[2]!)}`;
    model.commands(line);
    expect(await chat.from('ann', 'please shut api down')).toMatch(/Which one[^]*\n3\. /);
    for (const words of ['please shut the api on box2 down', 'please shut that one down']) {
      model.commands(line);
      expect(await chat.from('ann', words)).toMatch(/Code: /);
    }
  });
});

describe('a row number', () => {
  it('picks nothing if it is also the name of another session, unless it has a #', async () => {
    const chat = await rig.chat();
    const row = rowIn(await chat.from('ann', 'list box2'), 1);
    await rig.admin.ok('rename', apis[1]!.id, '1');
    const replies = [await chat.from('ann', 'status 1'), await chat.from('ann', 'status #1')];
    await rig.admin.ok('rename', apis[1]!.id);
    expect(replies).toEqual([expect.stringMatching(/fits 2/), expect.stringContaining(row)]);
  });

  it('outlasts every list that shows no numbers', async () => {
    const row = rowIn(await rig.admin.ok('list', '--host', 'box2'), 2);
    const watching = rig.admin.start(['list', '--watch']);
    await Promise.all([
      rig.admin.ok('complete', '--', 'exit', ''),
      rig.admin.json('list'),
      rig.admin.json('search', 'needle'),
      rig.api.get('sessions'),
      asMcp().get('sessions'),
      watching.printed(/SESSION/),
    ]);
    await watching.stop();
    expect((await rig.admin.json<Session>('status', '2')).handle).toBe(row);
    expect(watching.output).toMatch(/^SESSION/);
    await expect(asMcp().get('sessions/2')).rejects.toThrow(/no row 2/);
  });

  it('picks nothing in a script once another has listed other rows', async () => {
    const script = `agentmesh list --host box2; sh -c 'agentmesh list; true' >/dev/null; agentmesh status 2; true`;
    const shell = rig.admin.spawn('sh', ['-c', script]);
    await shell.exited;
    expect(shell.output).toMatch(/"2" fits 2 sessions/);
  });

  describe('in a terminal', () => {
    function terminal(name: string): (line: string) => Promise<string> {
      const variables = Object.entries(credentials).flatMap((each) => ['-e', each.join('=')]);
      box1.tmux(['new-session', '-d', '-s', name, '-x', '200', ...variables, 'sh']);
      let count = 0;
      return (line) => {
        const screen = () => box1.tmux(['capture-pane', '-p', '-t', name]);
        box1.tmux(['send-keys', '-t', name, `clear; ${line}; echo done-${++count}`, 'Enter']);
        return until(() => screen().split('\n').includes(`done-${count}`) && screen(), {
          context: screen,
        });
      };
    }

    it('is of that terminal, through a wrapper too, and is refused in one that never listed', async () => {
      const [left, right] = [terminal('one'), terminal('other')];
      const row = labelOf(await rig.session(rowIn(await left('agentmesh list --host box2'), 2)));
      expect(await right('agentmesh status 2')).toMatch(/no row 2/);
      await right('agentmesh list');
      expect(await left('agentmesh status 2')).toContain(row);
      expect(await left('timeout 60 agentmesh status 2')).toContain(row);
      await left(`sh -c 'agentmesh list; true' >/dev/null`);
      expect(await left('agentmesh status 2')).toMatch(/fits 2 sessions/);
    });
  });

  it('and the current session stay as they are while a second `chat` is open', async () => {
    const first = rig.admin.start(['chat']);
    first.child.stdin!.write('list box2\nuse shop\n');
    await first.printed(/Current session/i);
    const row = rowIn(first.output, 2);
    await rig.admin.run(['chat'], { input: 'list\nuse 1\n' });
    first.output = '';
    first.child.stdin!.end('status\nstatus 2\n');
    await first.exited;
    expect(first.output.match(LABEL)).toEqual(['shop (claude, box2)', row]);
    expect(first.output).not.toContain('box1');
  });

  it("on a phone outlasts a list in the console's view of that chat", async () => {
    const conversation = 'dingtalk:d:phone';
    const { api } = await rig.addPerson('bob');
    const phone = await rig.chat(conversation);
    const row = rowIn(await phone.from('bob', 'list box2'), 2);
    let list = '';
    for await (const { text } of api.chat({ text: 'list', conversation })) list += text;
    expect(rowIn(list, 2)).not.toBe(row);
    expect(await phone.from('bob', 'status 2')).toContain(row);
  });

  it('from the model is of the list that the person saw, whatever it lists first', async () => {
    const chat = await rig.chat();
    const row = rowIn(await chat.from('ann', 'list box2'), 2);
    model.commands('list', 'exit @2');
    const reply = await chat.from('ann', 'please end number two');
    expect(reply.match(LABEL)!.at(-1)).toBe(row);
  });
});

it('keeps a session that was chosen while a run was waiting as the current one', async () => {
  const chat = await rig.chat();
  await box2.ok('workspaces', 'add', box2.project('late'));
  await box2.agent.stop();
  await rig.hostIs('box2', 'offline');
  const offer = await chat.from('ann', `run box2 ${box2.project('late')}`);
  await chat.from('ann', 'yes');
  await chat.from('ann', 'use second');
  await box2.startAgent();
  const proposal = await ann.api.get<Proposal>(`proposals/${/Code: (\w+)/.exec(offer)![1]}`);
  expect(await rig.step(proposal, undefined, ann.api)).toMatchObject({ state: 'done' });
  expect(await chat.from('ann', 'status')).toContain('second (claude, box1)');
});
