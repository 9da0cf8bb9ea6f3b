import type { Proposal } from '#protocol';
import { Rig, until, type Box, type ClaudeWorker, type Daemon } from '../rig/index.js';

let rig: Rig;
let box: Box;
let worker: ClaudeWorker;

beforeAll(async () => {
  rig = await Rig.start();
  rig.admin.write('darwin.cjs', `Object.defineProperty(process, 'platform', { value: 'darwin' });`);
  box = await rig.addBox('box');
  worker = await box.claude({ project: 'api' });
  await rig.session(worker.id, { status: 'idle' });
});
afterAll(() => rig.close());

/** A schedule is confirmed like any send, and leaves the worker alone. */
const LATER = '--when "in 9 hours" --time-zone UTC --json';

/** The command then asks `ps` and `lsof`, which Linux has too, in place of /proc. */
const AS_ON_MACOS = 'env NODE_OPTIONS=--require=./darwin.cjs';

async function shell(script: string, program = 'bash'): Promise<Daemon> {
  const started = rig.admin.spawn(program, ['-c', `${script}; exit`]);
  await started.exited;
  return started;
}

/** Of each proposal that was printed. */
function textsIn({ output }: Pick<Daemon, 'output'>): string[] {
  return (output.match(/^\{$[^]*?^\}$/gm) ?? []).flatMap((json) =>
    (JSON.parse(json) as Proposal).steps.flatMap(({ action }) =>
      action.kind === 'send' ? action.text : [],
    ),
  );
}

describe('an option among unquoted words', () => {
  it.each([
    'send api run apt-get install -y jq',
    'send api run apt-get install jq -y',
    'send api git checkout -- main',
    'send api run df -h',
    'send api run ls -la',
    'run box api run apt-get install -y jq',
    'presets add tidy api use the --model flag',
    'ask api what does --json print',
    'deny a1bc use --json instead',
    'answer a1bc use --json instead',
    'rename api the --json work',
    'search the --json flag',
  ])('is refused in `%s`', async (line) => {
    expect(await rig.admin.run(line.split(' '))).toEqual({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^agentmesh: .*quotes.* -- .*\n$/),
    });
  });

  it.each([
    `send api "install -y jq" --yes ${LATER}`,
    `send api --yes ${LATER} -- install -y jq`,
    `run box api "install -y jq" --yes ${LATER}`,
  ])('is text in `%s`', async (line) => {
    expect(textsIn(await shell(`agentmesh ${line}`))).toEqual(['install -y jq']);
  });

  it('may follow the words of a search, which changes nothing', async () => {
    expect(await rig.admin.json('search', 'no', 'such', 'words')).toEqual([]);
  });
});

describe('standard input beside a text', () => {
  const send = `agentmesh send api "look at this" --yes ${LATER}`;
  const sendX = `agentmesh send api $x --yes ${LATER}`;

  it('reaches the worker after that text', async () => {
    await shell('echo LOG | agentmesh send api "look at this" --yes');
    expect(worker.prompts.at(-1)).toBe('look at this\n\nLOG');
  });

  it.each([
    ['a file', `echo LOG > log; ${send} < log`],
    ['UTF-16', `echo LOG | iconv -t UTF-16 | ${send}`],
    ['a pipe into a wrapper', `echo LOG | timeout 60 ${send}`],
    ['a pipe into `sh -c`', `echo LOG | sh -c '${send}'`],
    ['a shared pipe, with --stdin', `echo LOG | { ${send} --stdin; true; }`],
    ['a pipe into `run`', `echo LOG | agentmesh run box api "look at this" --yes ${LATER}`],
  ])('is added from %s', async (_, script) => {
    expect(textsIn(await shell(script))).toEqual(['look at this\n\nLOG']);
  });

  it.each([
    ['bash', `{ cat go; echo LOG; } | ${send}`],
    ['bash', `{ cat go; echo LOG; } | ${AS_ON_MACOS} ${send}`],
    ['fish', `begin; cat go; echo LOG; end | ${send}`],
  ])('is awaited from a command that is slow to print, in %s: `%s`', async (program, line) => {
    const started = rig.admin.spawn(program, ['-c', `rm -f go; mkfifo go; ${line}; true`]);
    await started.printed(/Waiting for standard input/);
    await shell(': > go');
    await started.exited;
    expect(textsIn(started)).toEqual(['look at this\n\nLOG']);
  });

  it.each([
    ['bash', `printf 'a\\nb\\n' | while read x; do agentmesh send api $x --yes ${LATER}; done`],
    ['sh', `printf 'a\\nb\\n' > ab; while read x; do agentmesh send api $x -y ${LATER}; done < ab`],
    ['zsh', `printf 'a\\nb\\n' | while read x; do ${AS_ON_MACOS} ${sendX}; done`],
    ['bash', `printf 'a\\nb\\n' > ab; while read x; do ${AS_ON_MACOS} ${sendX}; done < ab`],
    ['bash', `printf 'a\\nb\\n' | sh -c 'while read x\ndo ${AS_ON_MACOS} ${sendX}\ndone'`],
    ['fish', `printf 'a\\nb\\n' | while read x; ${sendX}; end`],
    ['fish', `printf 'a\\nb\\n' > ab; while read x; ${sendX}; end < ab`],
  ])('is left to the loop that reads it, which is said, in %s: `%s`', async (program, script) => {
    const done = await shell(script, program);
    expect(textsIn(done)).toEqual(['a', 'b']);
    expect(done.output).toMatch(/left unread\. --stdin/);
  });

  it('is refused where a file may be meant for the command or for its script', async () => {
    const { output } = await shell(`echo LOG > log; { ${send}; true; } < log`);
    expect(output).toMatch(/^agentmesh: .*--stdin.*\/dev\/null/);
  });

  it('is not awaited from a caller that leaves it open, and can still give the answer', async () => {
    const started = rig.admin.start([
      'send',
      'api',
      'hello',
      '--when',
      'in 9 hours',
      '--time-zone',
      'UTC',
      '--json',
    ]);
    await started.printed(/Go ahead/);
    started.child.stdin!.write('y\n');
    expect(await started.exited).toBe(0);
    expect(textsIn(started)).toEqual(['hello']);
  });

  it.each([`true | ${send}`, `${send} < /dev/null`, `${send} <&-`])(
    'adds nothing and says nothing in `%s`',
    async (script) => {
      const done = await shell(script);
      expect([done.output[0], textsIn(done)]).toEqual(['{', ['look at this']]);
    },
  );

  it.each(['echo y', 'yes'])('is the answer when it comes from `%s`', async (source) => {
    const done = await shell(`${source} | agentmesh send api hello ${LATER}`);
    expect([await done.exited, textsIn(done)]).toEqual([0, ['hello']]);
  });

  it('leaves the question to the terminal', async () => {
    const variables = [`AGENTMESH_URL=${rig.url}`, `AGENTMESH_TOKEN=${rig.api.credentials.token}`];
    const line =
      'echo LOG | agentmesh send api look --when "in 9 hours" --time-zone UTC; echo left $?; cat';
    box.tmux(['new-session', '-d', '-s', 'ask', ...variables.flatMap((v) => ['-e', v]), line]);
    const screen = () => box.tmux(['capture-pane', '-p', '-t', 'ask']);
    await until(() => /LOG[^]*Go ahead/.test(screen()), { context: screen });
    box.tmux(['send-keys', '-t', 'ask', 'y', 'Enter']);
    expect(await until(() => /left \d/.exec(screen())?.[0], { context: screen })).toBe('left 0');
  });
});

describe('input with no end', () => {
  it.each(['send api', 'send api look', 'run box api -', 'ask api why', 'chat'])(
    'is refused by `%s`',
    async (line) => {
      const done = await shell(`head -c 2G /dev/zero | agentmesh ${line}`);
      expect(done.output).toMatch(/^agentmesh: .*64 KB.*\n$/);
    },
  );

  it('is refused as an answer and as a token, and passed over by a hook', async () => {
    expect((await shell('agentmesh exit api < /dev/zero')).output).toMatch(/agentmesh: .*64 KB/);
    expect((await shell('AGENTMESH_TOKEN_FILE=/dev/zero agentmesh list')).output).toMatch(
      /^agentmesh: .*\/dev\/zero.*token/,
    );
    const hook = await shell('agentmesh hooks call claude ~/.agentmesh < /dev/zero');
    expect([await hook.exited, hook.output]).toEqual([0, '']);
  });
});

it('refuses piped text in an encoding that would be garbled', async () => {
  const { output } = await shell(`printf 'caf\\351' | agentmesh send api --yes`);
  expect(output).toMatch(/^agentmesh: .*not UTF-8/);
});
