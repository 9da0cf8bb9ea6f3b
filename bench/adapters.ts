import { randomUUID } from 'node:crypto';
import type { Session } from '#protocol';
import { AGENTS, Desk, installAgent, until } from '../test/rig/index.js';
import { MB, type Fleet } from './fleet.js';
import { elapsedMs, medianMs, medianOf } from './measure.js';
import type { Result } from './report.js';
import { STORES, type Said } from './stores.js';

/** 100 turns, of about 1 MB. */
const TURNS = Array.from({ length: 200 }, (_, at): Said =>
  at % 2 ? ['assistant', 'word '.repeat(1900)] : ['user', 'word '.repeat(40)],
);

/** The read targets again, for the other agents' stores. */
export async function* otherAgents({ rig, scan }: Fleet): AsyncGenerator<Result> {
  const box = await rig.addBox('others');
  const socket = await rig.socket();
  for (const [agent, store] of Object.entries(STORES)) {
    const sessionOf = async (
      bytes: number,
    ): Promise<{ id: string; reply: (text: string) => void }> => {
      const localId = randomUUID();
      const add = store(box, localId);
      for (let written = 0; written < bytes; written += MB) add(TURNS);
      const reply = (text: string): void => add([['assistant', text]]);
      reply('the end');
      return { id: (await rig.session(`others:${localId}`, { reply: 'the end' })).id, reply };
    };
    const [small, large] = [await sessionOf(MB), await sessionOf(150 * MB)];
    const timeOf = (id: string): Promise<number> =>
      medianMs(100, () => rig.api.get(`sessions/${id}/messages`, { last: 50 }));
    await timeOf(small.id);
    const baseline = { name: '1 MB', value: await timeOf(small.id) };
    yield {
      what: `${agent}: last 50 messages of 150 MB`,
      unit: 'ms',
      value: await timeOf(large.id),
      baseline,
      target: 2,
    };

    await socket.emitWithAck('transcript.follow', { session: large.id });
    const heard = (text: string): Promise<void> =>
      new Promise((resolve) => {
        socket
          .off('messages')
          .on('messages', ({ messages }) => messages.at(-1)?.text === text && resolve());
        large.reply(text);
      });
    const value = await medianOf(50, () => elapsedMs(() => heard(randomUUID())));
    yield {
      what: `${agent}: append → message at a client`,
      unit: 'ms',
      value,
      baseline: scan,
      target: 1 / 50,
    };
  }
  socket.close();
  await box.agent.stop();
}

/** Real Gemini CLI, whose approval dialog is known only from its pane. */
export async function* paneStatus({ rig }: Fleet): AsyncGenerator<Result> {
  const box = await rig.addBox('pane', {
    prepare: (each) => installAgent(each, 'gemini', rig.model.url),
  });
  await box.ok('hooks', 'install');
  const desk = await Desk.open(box, 'gemini');
  const { id } = await until(
    async () => (await rig.api.get<Session[]>('sessions', { host: 'pane' }))[0],
  );
  let slowest = 0;
  for (let run = 0; run < 5; run++) {
    await desk.enter(AGENTS.gemini.shell(`touch ${run}`));
    await desk.shows(/Allow once/);
    const opened = await elapsedMs(() => rig.session(id, { status: 'waiting' }));
    desk.keys('Escape');
    slowest = Math.max(slowest, opened, await elapsedMs(() => rig.session(id, { status: 'idle' })));
  }
  yield {
    what: 'status known only from a pane, the slowest of 10',
    unit: 'ms',
    value: slowest,
    baseline: { name: 'the budget', value: 3000 },
    target: 1,
  };
  await box.close();
}
