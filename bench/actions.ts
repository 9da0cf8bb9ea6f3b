import { randomUUID } from 'node:crypto';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { Proposal } from '#protocol';
import { ClaudeWorker, until, type Box } from '../test/rig/index.js';
import type { Fleet } from './fleet.js';
import { elapsedMs, median, medianMs, medianOf } from './measure.js';
import type { Result } from './report.js';

const FORK =
  '-p --fork-session --no-session-persistence --tools Read,Grep,Glob --permission-mode dontAsk';

export async function* consulting({ rig, box }: Fleet): AsyncGenerator<Result> {
  const worker = await box.claude();
  await worker.prompt('hello');
  await rig.session(worker.id, { reply: 'Echo: hello' });
  const bareFork = (): Promise<unknown> => {
    const running = promisify(execFile)(
      'claude',
      [...FORK.split(' '), '--resume', worker.localId],
      { env: box.env, cwd: worker.cwd },
    );
    running.child.stdin!.end('why?');
    return running;
  };
  const bare = await medianMs(7, bareFork);
  const chat = await rig.chat();
  const whole = await medianMs(7, () => chat.from('reader', `ask ${worker.id} why?`));
  yield overhead('a consult', whole, bare);
  worker.close();
}

export async function* takingOver({ rig, box }: Fleet): AsyncGenerator<Result> {
  const inPlainTerminal = async (): Promise<ClaudeWorker> => {
    const worker = await box.claude({ isInPlainTerminal: true });
    await worker.prompt('hello');
    await rig.session(worker.id, { reply: 'Echo: hello', status: 'idle' });
    return worker;
  };
  const [bare, whole]: [number[], number[]] = [[], []];
  for (let run = 0; run < 5; run++) {
    const byHand = await inPlainTerminal();
    bare.push(await elapsedMs(() => resumeByHand(box, byHand)));
    (await ClaudeWorker.startedFor(box, byHand.id)).close();

    const { id } = await inPlainTerminal();
    const takeOver = async (): Promise<void> => {
      const proposal = await rig.api.call<Proposal>('POST', `sessions/${id}/takeover`);
      await rig.api.call('POST', `proposals/${proposal.id}/confirm?wait=30`);
    };
    whole.push(await elapsedMs(takeOver));
    (await ClaudeWorker.startedFor(box, id)).close();
  }
  yield overhead('a takeover', median(whole), median(bare));
}

async function resumeByHand(box: Box, worker: ClaudeWorker): Promise<void> {
  process.kill(worker.pid);
  await until(() => !worker.registry);
  box.tmux(['new-session', '-d', '-c', worker.cwd, 'claude', '--resume', worker.localId]);
  await until(
    async () => (await ClaudeWorker.startedFor(box, worker.id)).registry?.status === 'idle',
  );
}

function overhead(what: string, whole: number, bare: number): Result {
  const baseline = { name: "the agent's bare command", value: bare };
  return {
    what: `${what}, less the bare command`,
    unit: 'ms',
    value: whole - bare,
    baseline,
    target: 1,
  };
}

/** A real Claude Code decides by itself when to draw a dialog, so a stand-in in a real pane is timed. */
export async function* requesting({ rig, box, scan }: Fleet): AsyncGenerator<Result> {
  const menu = `${'─'.repeat(40)}\n touch a\n ❯ 1. Yes\n   2. No\n`;
  const open = [
    'new-session',
    '-dP',
    '-F',
    '#{pane_id} #{pane_pid}',
    'cat',
    box.write('menu', menu),
    '-',
  ];
  const [pane, pid] = box.tmux(open).trim().split(' ');
  const { id, transcript, register } = await box.standIn('asking', {}, Number(pid));
  transcript.prompt('task');
  await rig.session(id, { control: 'tmux', task: 'task' });

  const socket = await rig.socket();
  await socket.emitWithAck('sessions.subscribe', {});
  const change = (status: string): Promise<unknown> =>
    new Promise((heard) => {
      socket.once('requests', heard);
      register({ status });
    });
  const value = await medianOf(30, async () => {
    const call = randomUUID();
    transcript.call(call, 'Bash', { command: 'touch a' });
    const ms = await elapsedMs(() => change('waiting'));
    transcript.result(call, 'done');
    await change('busy');
    return ms;
  });
  const capture = await medianMs(30, () => box.tmux(['capture-pane', '-p', '-e', '-t', pane!]));
  const baseline = { name: '1/50 of a scan plus a pane capture', value: scan.value / 50 + capture };
  yield { what: 'dialog → request at a client', unit: 'ms', value, baseline, target: 1 };
  socket.close();
}
