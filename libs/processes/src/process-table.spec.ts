import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, openSync, realpathSync } from 'node:fs';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { jest } from '@jest/globals';
import { scratchFolder } from '../../../test/rig/sandbox.js';
import { processes } from './index.js';
import { parseProcargs } from './procargs.js';
import { SETTLED_MS } from './process-table.js';
import { procfs } from './procfs.js';
import { ps } from './ps.js';

// `ps` is what macOS uses, and it runs on Linux too.
describe.each([
  ["this system's table", processes],
  ['ps', ps],
])('%s', (_, table) => {
  it('knows a process while it runs, and not after', async () => {
    const child = spawn('cat');
    const pid = child.pid!;
    const found = await table.inspect([pid, 2 ** 30]);
    expect([...found.keys()]).toEqual([pid]);
    expect(found.get(pid)!.parent).toBe(process.pid);
    expect(Math.abs(found.get(pid)!.startedAt - Date.now())).toBeLessThan(30_000);
    expect((await table.inspect([pid])).get(pid)!.start).toBe(found.get(pid)!.start);

    expect((await table.ancestors(pid)).slice(0, 2).map((each) => each.pid)).toEqual([
      process.pid,
      process.ppid,
    ]);

    child.kill();
    await once(child, 'exit');
    expect((await table.inspect([pid])).size).toBe(0);
  });

  it('finds a process by its command line, and what it has open', async () => {
    const file = realpathSync('package.json');
    const marker = randomUUID();
    const child = spawn('sh', ['-c', 'echo ready; read line', marker], {
      stdio: ['pipe', 'pipe', openSync(file, 'r')],
    });
    await once(child.stdout!, 'data');
    expect(await table.matching(new RegExp(`${marker}$`))).toMatchObject([{ pid: child.pid }]);
    expect(await table.commandOf(child.pid!)).toBe(`sh -c echo ready; read line ${marker}`);
    expect((await table.openFiles([child.pid!])).get(child.pid!)).toContain(file);
    child.kill();
  });

  it('gives no command line for a process that shows none', async () => {
    const child = spawn('bash', ['-c', "exec -a '' cat"]);
    child.stdin.write('ready\n');
    await once(child.stdout, 'data');
    expect(await table.commandOf(child.pid!)).toBeFalsy();
    child.kill();
  });

  it('tells its directory, whatever that is called', async () => {
    const [cwd, marker] = [join(scratchFolder(), '我的 app\\n\t1'), randomUUID()];
    mkdirSync(cwd);
    const child = spawn('sh', ['-c', 'echo ready; read line', marker], { cwd });
    await once(child.stdout, 'data');
    expect(await table.matching(new RegExp(`${marker}$`))).toMatchObject([{ cwd }]);
    child.kill();
  });
});

it('finds an agent that an old shell has become', async () => {
  const marker = randomUUID();
  const child = spawn('bash', ['-c', 'echo; read name; exec -a "$name" cat']);
  await once(child.stdout, 'data');
  const find = () => processes.matching(new RegExp(`^${marker}`));
  const clock = jest.spyOn(performance, 'now');
  const later = (periods: number) => clock.mockReturnValue(1e9 + periods * 2 * SETTLED_MS);
  for (const periods of [0, 1]) {
    later(periods);
    expect(await find()).toEqual([]);
  }
  child.stdin.write(`${marker}\n`);
  later(2);
  while ((await processes.commandOf(child.pid!)) !== marker) await delay(10);
  expect(await find()).toMatchObject([{ pid: child.pid }]);
  clock.mockRestore();
  child.kill();
});

it("finds no other user's process, even as root", async () => {
  const marker = randomUUID();
  const child = spawn('sh', ['-c', 'echo; read line', marker]);
  await once(child.stdout, 'data');
  const find = () => procfs.matching(new RegExp(`${marker}$`));
  expect(await find()).toHaveLength(1);
  const user = jest.spyOn(process as Required<typeof process>, 'geteuid').mockReturnValue(4242);
  expect(await find()).toEqual([]);
  user.mockRestore();
  child.kill();
});

it('keeps an empty last argument, which may be all that forbids every tool', async () => {
  const child = spawn('sh', ['-c', 'echo; read line', '--tools', ''], { env: { A: 'b c=d' } });
  await once(child.stdout, 'data');
  expect(processes.launch(child.pid!)).toEqual({
    args: ['sh', '-c', 'echo; read line', '--tools', ''],
    env: { A: 'b c=d' },
  });
  child.kill();
});

it.each([
  ['spaces', 3, 'pi|a --b||A=1 B=2|C=||pfz=', ['pi', 'a --b', ''], ['A=1 B=2', 'C=']],
  ['no padding at the end', 1, 'pi|A=1|ptr_munge=|x=y', ['pi'], ['A=1']],
  ['a title over its arguments', 2, 'pi|||||||A=1', ['pi'], ['A=1']],
  ['an empty command', 1, '|A=1|B=2', [], ['A=1', 'B=2']],
  ['its environment withheld', 2, 'pi|A=1', ['pi', 'A=1'], []],
])('reads what the macOS kernel gives for a process with %s', (_, count, text, args, entries) => {
  const bytes = Buffer.from(`....${`/bin/pi|||${text}|`.replaceAll('|', '\0')}`);
  bytes.writeInt32LE(count);
  expect(parseProcargs(bytes)).toEqual({ path: '/bin/pi', args, entries });
});

it('lends the program of a process of ours, and of none that only takes its name', async () => {
  const child = spawn('/bin/cat', { argv0: 'tmux' });
  const genuine = spawn('/bin/cat');
  expect(await processes.programOf(child.pid!, 'tmux')).toBeUndefined();
  expect(await processes.programOf(genuine.pid!, 'cat')).toBeDefined();
  child.kill();
  genuine.kill();
});
