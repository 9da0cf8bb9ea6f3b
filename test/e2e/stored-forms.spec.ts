// Agents move, continue, compress and rewrite what they have stored. Files stand in for them here.
import { createHash, randomUUID } from 'node:crypto';
import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import type { Findings } from '#features/search';
import type { MessagePage, Session } from '#protocol';
import { Rig, until, type Box } from '../rig/index.js';

let rig: Rig;
let box: Box;

const timestamp = new Date().toISOString();
const lines = (...records: object[]) =>
  records.map((record) => `${JSON.stringify({ timestamp, ...record })}\n`).join('');
const event = (type: string, rest: object = {}) => ({
  type: 'event_msg',
  payload: { type, ...rest },
});
const turn = (prompt: string, reply: string) =>
  lines(
    event('task_started'),
    event('user_message', { message: prompt }),
    event('agent_message', { message: reply }),
    event('task_complete'),
  );
const header = (id: string, base?: string, kept = '') =>
  lines({
    type: 'session_meta',
    payload: {
      id,
      cwd: box.project('api'),
      source: 'cli',
      history_base: base && { thread_id: base, end_byte_offset: Buffer.byteLength(kept) },
    },
  });
const rollout = (ids: string, content: string | Buffer, day = '02', ending = '') =>
  box.write(
    `.codex/sessions/2026/03/${day}/rollout-2026-03-${day}T10-00-00-${ids}.jsonl${ending}`,
    content,
  );

const expectSession = (localId: string, expected: Partial<Session>) =>
  rig.session(`box:${localId}`, expected);
const texts = async (localId: string) =>
  (await rig.api.get<MessagePage>(`sessions/box:${localId}/messages`, { last: 50 })).messages.map(
    ({ text }) => text,
  );
const finds = (text: string, ...localIds: string[]) =>
  until(async () => {
    const { hits, unindexed } = await rig.api.get<Findings>('search', { text });
    expect(hits.map(({ id }) => id).sort()).toEqual(localIds.map((id) => `box:${id}`).sort());
    return !unindexed;
  });

/** Node 20 cannot compress, so this is a Zstandard frame whose blocks are stored as they are. */
function zstd(text: string): Buffer {
  const [bytes, parts] = [Buffer.from(text), [Buffer.from('28b52ffd0058', 'hex')]];
  for (let from = 0; from < bytes.length; from += 50_000) {
    const [head, block] = [Buffer.alloc(3), bytes.subarray(from, from + 50_000)];
    head.writeUIntLE(block.length * 8 + Number(from + block.length === bytes.length), 0, 3);
    parts.push(head, block);
  }
  return Buffer.concat(parts);
}

beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
});
afterAll(() => rig.close());

it('reads a Codex thread through rewinds and forks, wherever the earlier rollouts are kept', async () => {
  const [thread, rewind, fork] = [randomUUID(), randomUUID(), randomUUID()];
  const kept = header(thread) + turn('count the otters', 'seven');
  const first = rollout(thread, kept + turn('count the walruses', 'none'), '01');
  await expectSession(thread, { reply: 'none' });

  const second = header(thread, thread, kept) + turn('count the herons', 'two');
  rollout(`${thread}_${rewind}`, second + turn('count the voles', 'many'));
  await expectSession(thread, { title: 'count the otters', reply: 'many' });
  await finds('walruses');

  rollout(fork, header(fork, rewind, second) + turn('count the newts', 'five'), '03');
  await expectSession(fork, { reply: 'five' });
  const forked = [
    'count the otters',
    'seven',
    'count the herons',
    'two',
    'count the newts',
    'five',
  ];
  expect(await texts(fork)).toEqual(forked);
  await finds('otters', thread, fork);

  box.write(`.codex/archived_sessions/${basename(first)}.zst`, zstd(readFileSync(first, 'utf8')));
  rmSync(first);
  expect(await texts(fork)).toEqual(forked);
  expect(await texts(thread)).toEqual([...forked.slice(0, 4), 'count the voles', 'many']);
});

it('lists, reads and finds a Codex thread that is archived, and one that is compressed', async () => {
  const [archived, packed] = [randomUUID(), randomUUID()];
  const path = rollout(archived, header(archived) + turn('shelve the lanterns', 'shelved'));
  await expectSession(archived, { control: 'takeover' });
  mkdirSync(join(box.home, '.codex/archived_sessions'), { recursive: true });
  renameSync(path, join(box.home, '.codex/archived_sessions', basename(path)));
  expect(await expectSession(archived, { control: 'none' })).toMatchObject({
    uncontrolled: { key: 'archived' },
  });
  await finds('lanterns', archived);

  const long = turn('fold the quilts', '被子 '.repeat(40_000)) + turn('and the sheets', 'folded');
  renameSync(
    rollout(packed, zstd(header(packed) + long), '02', '.tmp'),
    path.replace(archived, packed) + '.zst',
  );
  await expectSession(packed, {
    title: 'fold the quilts',
    task: 'and the sheets',
    reply: 'folded',
  });
  expect((await texts(packed)).slice(2)).toEqual(['and the sheets', 'folded']);
  await finds('quilts', packed);
});

it('lists a long compressed Codex thread by its start, until it is opened', async () => {
  const id = randomUUID();
  const long = turn('dust the shelves', 'x'.repeat(1_000_000)) + turn('and the globe', 'dusted');
  const path = rollout(id, zstd(header(id) + long), '02', '.tmp');
  renameSync(path, path.replace(/tmp$/, 'zst'));
  await expectSession(id, { title: 'dust the shelves' });
  expect((await texts(id)).slice(2)).toEqual(['and the globe', 'dusted']);
  await expectSession(id, { title: 'dust the shelves', task: 'and the globe', reply: 'dusted' });
  await finds('globe', id);
});

it("takes a Codex thread's latest name as its title", async () => {
  const id = randomUUID();
  rollout(id, header(id) + turn('hello', 'hi'));
  await expectSession(id, { title: 'hello' });
  for (const title of ['Greeting', 'Otter ledger']) {
    appendFileSync(join(box.home, '.codex/session_index.jsonl'), lines({ id, thread_name: title }));
    await expectSession(id, { title, task: 'hello' });
  }
});

it('reads an older Gemini chat, in a folder that has only the hash of its directory', async () => {
  const [sessionId, cwd] = [randomUUID(), box.project('my site')];
  const hash = createHash('sha256').update(cwd).digest('hex');
  const read = { id: 'c', name: 'read_file', args: { absolute_path: `${cwd}/src/a.ts` } };
  const messages = [
    { id: '1', timestamp, type: 'user', content: 'polish the kettle' },
    { id: '2', timestamp, type: 'gemini', content: 'It shines.', toolCalls: [read] },
  ];
  const save = (summary?: string) =>
    box.write(
      `.gemini/tmp/${hash}/chats/session-2025-10-01T10-00-a.json`,
      JSON.stringify({ sessionId, messages, summary }, null, 2),
    );
  save();
  await expectSession(sessionId, { cwd, title: 'polish the kettle', reply: 'It shines.' });
  messages.push({ id: '3', timestamp, type: 'user', content: 'now the samovar' });
  save('Kitchen work');
  await expectSession(sessionId, { title: 'Kitchen work', task: 'now the samovar' });
  await finds('samovar', sessionId);
});

it('follows a redaction that keeps the length and the time, and one that an append follows', async () => {
  const id = randomUUID();
  const path = rollout(id, header(id) + turn('use swordfish or marmalade', 'Done. '.repeat(200)));
  await finds('swordfish', id);
  const { cursor } = await rig.api.get<MessagePage>(`sessions/box:${id}/messages`, { last: 5 });
  const redact = (word: string, appended = '') => {
    const { atime, mtime } = statSync(path);
    writeFileSync(path, readFileSync(path, 'utf8').replace(word, 'withdrawn') + appended, {
      flag: 'r+',
    });
    utimesSync(path, atime, mtime);
  };

  redact('swordfish');
  await expectSession(id, {
    title: 'use withdrawn or marmalade',
    task: 'use withdrawn or marmalade',
  });
  await finds('swordfish');
  await finds('withdrawn', id);
  expect(
    await rig.api.get(`sessions/box:${id}/messages`, { last: 5, after: cursor }),
  ).toMatchObject({ continues: false });

  redact('marmalade', turn('go on', 'Yes.'));
  await expectSession(id, { reply: 'Yes.' });
  await finds('marmalade');
});
