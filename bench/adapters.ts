import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import type { Box } from '../test/rig/index.js';
import { MB, type Fleet } from './fleet.js';
import { elapsedMs, medianMs, medianOf } from './measure.js';
import type { Result } from './report.js';

type Role = 'user' | 'assistant';

/** As much of an agent's format as a conversation of plain messages needs. */
interface Format {
  start(box: Box, id: string): string;
  record(role: Role, text: string, number: number): object;
}

const line = (record: object): string => `${JSON.stringify(record)}\n`;

const FORMATS: Record<string, Format> = {
  Codex: {
    start: (box, id) =>
      box.write(
        `.codex/sessions/2026/01/01/rollout-${id}.jsonl`,
        line({ type: 'session_meta', payload: { id, cwd: box.home } }),
      ),
    record: (role, text) => ({
      type: 'event_msg',
      payload: {
        type: 'item_completed',
        item: { type: role === 'user' ? 'UserMessage' : 'AgentMessage', content: [{ text }] },
      },
    }),
  },
  Gemini: {
    start(box, id) {
      box.write('.gemini/tmp/bench/.project_root', box.home);
      return box.write(`.gemini/tmp/bench/chats/session-${id}.jsonl`, line({ sessionId: id }));
    },
    record: (role, content, number) => ({
      id: `m${number}`,
      type: role === 'user' ? role : 'gemini',
      content,
    }),
  },
  Pi: {
    start: (box, id) =>
      box.write(
        `.pi/agent/sessions/bench/${id}.jsonl`,
        line({ type: 'session', version: 3, id, cwd: box.home }),
      ),
    record: (role, text, number) => ({
      type: 'message',
      id: `m${number}`,
      parentId: number > 0 ? `m${number - 1}` : null,
      message: { role, content: [{ type: 'text', text }] },
    }),
  },
};

/** The read targets again, for the other agents' files. */
export async function* otherAgents({ rig, scan }: Fleet): AsyncGenerator<Result> {
  const box = await rig.addBox('others');
  const socket = await rig.socket();
  for (const [agent, format] of Object.entries(FORMATS)) {
    const sessionOf = async (
      bytes: number,
    ): Promise<{ id: string; reply: (text: string) => void }> => {
      const localId = randomUUID();
      const path = format.start(box, localId);
      let count = 0;
      const said = (role: Role, text: string): string => line(format.record(role, text, count++));
      const turn = (): string =>
        said('user', 'word '.repeat(40)) + said('assistant', 'word '.repeat(1900));
      for (let written = 0; written < bytes; written += MB)
        appendFileSync(path, Array.from({ length: 100 }, turn).join(''));
      const reply = (text: string): void => appendFileSync(path, said('assistant', text));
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
