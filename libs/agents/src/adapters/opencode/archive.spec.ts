import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Database } from '#sqlite';
import { OpenCodeArchive } from './archive.js';

const TABLES = `
  CREATE TABLE session (id PRIMARY KEY, parent_id, directory, time_created);
  CREATE TABLE message (id PRIMARY KEY, session_id, time_created, data);
  CREATE TABLE part (id PRIMARY KEY, message_id, time_created, data);
  INSERT INTO session VALUES ('main', NULL, '/api', 1), ('child', 'gone', '/api', 2), ('grandchild', 'child', '/api', 3)`;

const path = join(mkdtempSync(join(tmpdir(), 'opencode-')), 'opencode.db');
const store = Database.open(path, [TABLES]);
const archive = new OpenCodeArchive(path);

function put(at: number, info: object, text: string) {
  const part = { type: 'text', text, time: { end: at } };
  store.run("REPLACE INTO message VALUES (?, 'main', ?, ?)", `m${at}`, at, JSON.stringify(info));
  store.run('REPLACE INTO part VALUES (?, ?, ?, ?)', `p${at}`, `m${at}`, at, JSON.stringify(part));
}

it('gives each passage once while rows change in place, and starts again after a revert', async () => {
  const done = { role: 'assistant', time: { completed: 1 }, tokens: { input: 5, reasoning: 2 } };
  const texts: string[] = [];
  const responses = new Map<string, number>();
  const stamps = new Set<string>();
  let cursor: string | undefined;
  async function catchUp() {
    const log = (await archive.logOf('main'))!;
    stamps.add(log.stamp);
    for (let isLast = false; !isLast;) {
      const batch = await archive.read(log, cursor);
      if (batch.isFirst) texts.length = 0;
      texts.push(...batch.passages.map(({ text }) => text));
      for (const { key, output } of batch.responses) responses.set(key, output);
      ({ cursor, isLast } = batch);
    }
  }

  store.transaction(() => {
    for (let at = 1; at <= 250; at++) put(at, at % 2 ? { role: 'user' } : done, `${at}`);
  });
  for (const change of [
    () => put(251, { role: 'assistant' }, '251'),
    () => put(252, { role: 'user' }, '252'),
    () => put(251, done, '251'),
  ]) {
    change();
    await catchUp();
  }
  expect(texts).toEqual(Array.from({ length: 252 }, (_, at) => `${at + 1}`));
  expect([...responses.values()]).toEqual(Array(126).fill(2));
  expect(stamps.size).toBe(3);

  store.run('DELETE FROM message WHERE time_created > 2');
  await catchUp();
  expect(texts).toEqual(['1', '2']);
});

it("counts a subagent's subagent towards the session, even one that is gone", async () => {
  const { provenance } = await archive.read((await archive.logOf('grandchild'))!, undefined);
  expect(provenance).toEqual({ localId: 'gone', isSubagent: true, cwd: '/api' });
});
