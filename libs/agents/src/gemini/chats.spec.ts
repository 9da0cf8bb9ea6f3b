import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../../../test/rig/sandbox.js';
import { JsonlTranscript } from '../jsonl/jsonl-transcript.js';
import { chatFormat } from './chats.js';

it('reads a rewritten message once, whether it is followed or paged', () => {
  const path = join(scratchFolder('gemini'), 'chat.jsonl');
  const transcript = new JsonlTranscript(path, chatFormat);
  const version = (...statuses: string[]) => ({
    id: 'reply',
    type: 'gemini',
    content: 'Looking.',
    toolCalls: statuses.map((status, at) => ({
      id: `call${at}`,
      name: 'shell',
      args: { command: `ls ${at}` },
      status,
    })),
  });
  const records = [
    { id: 'prompt', type: 'user', content: [{ text: 'Look' }] },
    version(),
    { $set: { lastUpdated: 'now' } },
    version('scheduled', 'scheduled'),
    version('success', 'scheduled'),
    version('success', 'cancelled'),
    { type: 'gemini', toolCalls: [null], content: 7 },
  ];
  const expected = ['Look', 'Looking.', 'shell: ls 0', 'shell: ls 1', 'success', 'cancelled'];

  const followed: string[] = [];
  let after: string | undefined;
  for (const record of records) {
    appendFileSync(path, `${JSON.stringify(record)}\n`);
    const { messages, cursor } = transcript.page({ last: 50, after });
    followed.push(...messages.map(({ text }) => text));
    after = cursor;
  }
  expect(followed).toEqual(expected);

  const paged: string[] = [];
  for (
    let [message] = transcript.page({ last: 1 }).messages;
    message;
    [message] = transcript.page({ last: 1, before: message.id }).messages
  )
    paged.unshift(transcript.message(message.id)!.text);
  expect(paged).toEqual(expected);
});
