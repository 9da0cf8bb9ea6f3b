import { MB, type Fleet } from './fleet.js';
import { cpuMs, medianMs, medianOf } from './measure.js';
import type { Result } from './report.js';

export async function* listing({ rig, box, scan }: Fleet): AsyncGenerator<Result> {
  const against = { unit: 'ms', baseline: scan } as const;
  const chat = await rig.chat();
  const viaBridge = (): Promise<string> => chat.from('reader', 'list');
  yield {
    ...against,
    what: '`list` through the bridge',
    value: await medianMs(200, viaBridge),
    target: 1 / 100,
  };
  yield {
    ...against,
    what: '`list` through HTTP',
    value: await medianMs(200, () => rig.api.get('sessions')),
    target: 1 / 100,
  };

  const spent = (): number =>
    [rig.hub, box.agent, chat.bridge].reduce((sum, { pid }) => sum + cpuMs(pid), 0);
  const before = spent();
  for (let turn = 0; turn < 500; turn++) await viaBridge();
  yield {
    ...against,
    what: 'CPU of one `list`: bridge, hub and host',
    value: (spent() - before) / 500,
    target: 1 / 100,
  };
  yield {
    ...against,
    what: '`agentmesh list`, the whole process',
    value: await medianMs(30, () => rig.admin.ok('list')),
    target: 1 / 12,
  };
  if (rig.model.requests.length > 0) throw new Error('Listing called a model.');
  await chat.bridge.stop();
}

export async function* tailing({ rig, box, sessions, seed }: Fleet): AsyncGenerator<Result> {
  // The same final megabyte in both, so that only the size of the file differs.
  const [small, large] = [await box.standIn('small'), await box.standIn('large')];
  small.transcript.fill(MB, seed);
  large.transcript.fill(149 * MB, seed + sessions.length).fill(MB, seed);
  for (const { transcript, id } of [small, large]) {
    transcript.reply('the end');
    await rig.session(id, { reply: 'the end' });
  }
  const chat = await rig.chat();
  const ways: [string, number, (id: string) => Promise<unknown>][] = [
    [
      'last 50 messages of 150 MB, HTTP',
      200,
      (id) => rig.api.get(`sessions/${id}/messages`, { last: 50 }),
    ],
    ['last 50 messages of 150 MB, CLI', 15, (id) => rig.admin.ok('read', id, '--last', '50')],
    ['`read` of 150 MB, through the bridge', 200, (id) => chat.from('reader', `read ${id}`)],
  ];
  for (const [what, runs, read] of ways) {
    await medianMs(runs, () => read(small.id));
    const value = await medianMs(runs, () => read(large.id));
    const baseline = { name: '1 MB', value: await medianMs(runs, () => read(small.id)) };
    yield { what, unit: 'ms', value, baseline, target: 2 };
  }
  await chat.bridge.stop();
}

export async function* events({ rig, sessions, scan }: Fleet): AsyncGenerator<Result> {
  const against = { unit: 'ms', baseline: scan, target: 1 / 50 } as const;
  const socket = await rig.socket();
  const { id, transcript, register } = sessions[0]!;
  await socket.emitWithAck('sessions.subscribe', {});
  await socket.emitWithAck('transcript.follow', { session: id });

  let awaited: { text: string; heard: () => void } | undefined;
  const hear = (text?: string): void => {
    if (text === awaited?.text) awaited?.heard();
  };
  socket.on('messages', ({ messages }) => hear(messages.at(-1)?.text));
  socket.on('sessions', ({ changed }) =>
    hear(changed.find((session) => session.id === id)?.status),
  );
  const latency = async (text: string, change: () => unknown): Promise<number> => {
    const startedAt = performance.now();
    await new Promise<void>((heard) => {
      awaited = { text, heard };
      change();
    });
    return performance.now() - startedAt;
  };

  let count = 0;
  const append = (text = `reply ${++count}`): Promise<number> =>
    latency(text, () => transcript.reply(text));
  const flip = (status = ++count % 2 ? 'busy' : 'waiting'): Promise<number> =>
    latency(status, () => register({ status }));
  yield { ...against, what: 'append → message at a client', value: await medianOf(100, append) };
  yield { ...against, what: 'status change → event at a client', value: await medianOf(100, flip) };
  socket.close();
}
