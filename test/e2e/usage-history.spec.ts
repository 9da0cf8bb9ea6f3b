import { createHash } from 'node:crypto';
import {
  copyFileSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import type { UsageReport } from '#features/usage';
import { Database, removeDatabase } from '#sqlite';
import { Rig, spend, TranscriptWriter, type Box } from '../rig/index.js';

let rig: Rig;
let box: Box;
beforeAll(async () => {
  rig = await Rig.start();
  box = await rig.addBox('box');
});
afterAll(() => rig.close());

const stored = (file: string) => join(box.home, '.agentmesh/host', file);
const session = (cwd: string, output_tokens: number, on = box) =>
  spend(new TranscriptWriter(on.claudeFolder, cwd), 'claude-opus-4-6', { output_tokens });

async function outputs(by: keyof UsageReport['by'] = 'project', query = {}) {
  const report = await rig.api.get<UsageReport>('usage', { all: true, ...query });
  return Object.fromEntries(report.by[by].map(({ key, output }) => [key, output]));
}

async function whileStopped(change: () => void) {
  await box.agent.stop();
  await rig.hostIs('box', 'offline');
  change();
  await box.startAgent();
  await rig.hostIs('box', 'online');
}

it("keeps a deleted transcript's usage through a new index, and counts it once if it comes back", async () => {
  const { path, sessionId } = session(box.project('api'), 5);
  const text = readFileSync(path, 'utf8');
  expect(await outputs()).toEqual({ api: 5 });
  rmSync(path);
  expect(await outputs()).toEqual({ api: 5 });
  await whileStopped(() => writeFileSync(stored('index.db'), 'damaged'.repeat(1000)));
  expect(await outputs()).toEqual({ api: 5 });

  const moved = new TranscriptWriter(box.claudeFolder, box.project('elsewhere'), sessionId);
  spend(moved.raw(text), 'claude-opus-4-6', { output_tokens: 1 });
  expect(await outputs('session')).toEqual({ [`box:${sessionId}`]: 6 });
});

it("counts a worktree under its repository's project, also once both it and the transcript are gone", async () => {
  const [repository, worktree] = [box.project('shop'), join(box.home, 'trial')];
  box.git(repository, 'init');
  box.git(repository, 'commit', '--allow-empty', '-m', 'first');
  box.git(repository, 'worktree', 'add', worktree);
  const { path } = session(worktree, 20);
  expect(await outputs()).toEqual({ api: 6, shop: 20 });
  box.git(repository, 'worktree', 'remove', worktree);
  await whileStopped(() => removeDatabase(stored('index.db')));
  expect(await outputs()).toEqual({ api: 6, shop: 20 });
  rmSync(path);
  expect(await outputs()).toEqual({ api: 6, shop: 20 });
});

it('hides what was spent in an excluded directory, and records nothing new there', async () => {
  const before = session(box.project('secret'), 300);
  expect((await outputs()).secret).toBe(300);
  rmSync(before.path);
  await box.ok('config', 'set', 'host.exclude', '~/work/secret');
  const during = session(box.project('secret'), 4000);
  expect(await outputs()).toEqual({ api: 6, shop: 20 });
  rmSync(during.path);
  await box.ok('config', 'unset', 'host.exclude');
  expect((await outputs()).secret).toBe(300);
});

it('counts all that is left again when its record is older, deleted or damaged', async () => {
  const [ledger, older] = [stored('usage.db'), join(box.home, 'older.db')];
  await whileStopped(() => copyFileSync(ledger, older));
  session(box.project('later'), 9);
  expect((await outputs()).later).toBe(9);
  await whileStopped(() => {
    removeDatabase(ledger);
    copyFileSync(older, ledger);
  });
  expect(await outputs()).toEqual({ api: 6, shop: 20, secret: 300, later: 9 });

  removeDatabase(ledger);
  expect(await outputs()).toEqual({ api: 6, later: 9 });
  await whileStopped(() => writeFileSync(ledger, 'damaged'.repeat(1000)));
  expect(await outputs()).toEqual({ api: 6, later: 9 });
  expect(readdirSync(stored(''))).toContainEqual(expect.stringMatching(/^damaged-usage-/));
});

it('takes over what 0.1.0 counted, and prices what is still there anew', async () => {
  const usage = {
    cache_creation_input_tokens: 1e5,
    cache_creation: { ephemeral_1h_input_tokens: 1e5 },
  };
  const slot = 1_980_000;
  const kept = new TranscriptWriter(box.claudeFolder, box.project('kept'));
  await whileStopped(() => {
    const message = { id: 'kept', model: 'claude-opus-4-6', usage };
    kept.record({ type: 'assistant', message, timestamp: new Date(slot * 900_000) });
    for (const file of ['index.db', 'usage.db']) removeDatabase(stored(file));
    const index = Database.open(stored('index.db'), [
      readFileSync('test/released/0.1.0-index.sql', 'utf8'),
    ]);
    for (const [id, name, localId] of [
      [1, 'kept', kept.sessionId],
      [2, 'gone', 'gone'],
    ] as const) {
      const key = Number(createHash('sha1').update(name).digest().readBigUInt64BE() >> 11n);
      index.run(
        `INSERT INTO logs (id, agent, key, bytes, created_at, local_id, is_subagent, cwd)
         VALUES (?, 'claude', ?, 0, 0, ?, 0, ?)`,
        id,
        name === 'kept' ? kept.path : name,
        localId,
        box.project(name),
      );
      const sql = `INSERT INTO responses VALUES (?, ?, 0, ?, 'claude-opus-4-6', 0, 0, 0, 100000, 0)`;
      index.run(sql, key, id, slot);
    }
    index.close();
  });
  const { by } = await rig.api.get<UsageReport>('usage', { all: true });
  const costs = Object.fromEntries(by.project.map(({ key, cost }) => [key, cost.usd]));
  expect(costs).toMatchObject({ kept: 1, gone: 0.625 });
});

it('counts once what two hosts read in one home, and both halves of a session that was copied', async () => {
  const alone = await outputs();
  await rig.addBox('twin', { prepare: (twin) => symlinkSync(box.claudeFolder, twin.claudeFolder) });
  expect(await outputs()).toEqual(alone);
  expect(await outputs('host')).toEqual({ box: 15 });
  expect(await outputs('host', { host: 'twin' })).toEqual({ twin: 15 });

  const other = await rig.addBox('other');
  const [cwd, model] = [box.project('copied'), 'claude-opus-4-6'];
  const original = new TranscriptWriter(box.claudeFolder, cwd);
  spend(original, model, { output_tokens: 100 }, { timestamp: '2026-06-01T10:00:00Z' });
  const copy = new TranscriptWriter(other.claudeFolder, cwd, original.sessionId);
  copy.raw(readFileSync(original.path, 'utf8'));
  spend(original, model, { output_tokens: 20 }, { timestamp: '2026-06-03T10:00:00Z' });
  spend(copy, model, { output_tokens: 3 }, { timestamp: '2026-06-03T11:00:00Z' });
  expect((await outputs()).copied).toBe(123);
});

it('adds what it has read to a record that was brought from another machine', async () => {
  const [old, fresh] = [await rig.addBox('old'), await rig.addBox('fresh')];
  for (const tokens of [1, 20, 300, 4000]) session(old.project('before'), tokens, old);
  session(fresh.project('since'), 7, fresh);
  expect(await outputs('host')).toMatchObject({ old: 4321, fresh: 7 });
  for (const each of [old, fresh]) await each.agent.stop();
  await rig.hostIs('fresh', 'offline');
  const ledgerOf = ({ home }: Box) => join(home, '.agentmesh/host/usage.db');
  copyFileSync(ledgerOf(old), ledgerOf(fresh));
  await fresh.startAgent();
  await rig.hostIs('fresh', 'online');
  expect(await outputs('project', { host: 'fresh' })).toEqual({ before: 4321, since: 7 });
});

it('reports a history that is too long for one message, with a very full day in it', async () => {
  const long = await rig.addBox('long');
  await outputs('host', { host: 'long' });
  const ledger = Database.open(join(long.home, '.agentmesh/host/usage.db'), ['']);
  // The first 17,000 sessions are in one quarter of an hour, and the others ten to each later one.
  ledger.run(
    `WITH RECURSIVE ids(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM ids WHERE id < 30000)
     INSERT INTO spenders (id, local_id, is_subagent, agent, cwd)
     SELECT id, 'gone-' || id, 0, 'claude', ? FROM ids`,
    `/${'deep/'.repeat(80)}api`,
  );
  ledger.run(
    `INSERT INTO responses
     SELECT id, id, 0, 1980000 + max(0, id - 17000) / 10, 'local', 0, 0, 0, id, 0, 0, 0 FROM spenders`,
  );
  ledger.close();
  expect(await outputs('host', { host: 'long' })).toEqual({ long: (30_000 * 30_001) / 2 });
});
