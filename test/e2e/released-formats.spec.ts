// Each archive in test/released was written by that version: a hub's home and a backup of it, a
// host's home, and what the hub then answered. Its host-agent was killed in the middle of a send.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { extract } from 'tar';
import { type Credentials } from '#client';
import type { Schedule } from '#features/schedules';
import type { Action, AuditRecord, Phrase, Proposal } from '#protocol';
import { Database } from '#sqlite';
import { Account, RawClient, scratchFolder, shiftableClock, until } from '../rig/index.js';

interface Recorded {
  at: number;
  cutShort: string;
  tokens: { ann: string; bob: string };
  answers: Record<string, object[]>;
}

describe.each(['0.1.0'])('what %s wrote', (version) => {
  let folder: string;
  let recorded: Recorded;
  const accounts: Account[] = [];

  beforeAll(async () => {
    folder = scratchFolder('released');
    await extract({ file: `test/released/${version}.tar.gz`, cwd: folder });
    recorded = JSON.parse(readFileSync(join(folder, 'recorded.json'), 'utf8')) as Recorded;
  });
  afterAll(() => Promise.all(accounts.map((account) => account.close())));

  /** Its clock stands where it stood then, so that nothing has expired. */
  function accountWith(home?: string): Account {
    const account = new Account('released');
    accounts.push(account);
    if (home) cpSync(join(folder, home), join(account.home, '.agentmesh'), { recursive: true });
    shiftableClock(account)(recorded.at - Date.now());
    return account;
  }

  const state = (account: Account, path: string) =>
    JSON.parse(readFileSync(join(account.home, '.agentmesh', path), 'utf8')) as Credentials;

  async function startHub(account: Account) {
    const daemon = account.start(['hub', '--port', '0']);
    await daemon.printed(/The hub is at/);
    const { url, token } = state(account, 'hub/local-access.json');
    const [api, ann] = [token, recorded.tokens.ann].map(
      (each) => new RawClient({ url, token: each }),
    );
    return { daemon, url, api: api!, ann: ann! };
  }

  function rowsOf(account: Account, path: string): Record<string, object[]> {
    const file = Database.openReadOnly(join(account.home, '.agentmesh', path));
    const tables = file.all<{ name: string }>(
      `SELECT name FROM sqlite_schema WHERE type = 'table'`,
    );
    const rows = tables.map(({ name }) => [name, file.all(`SELECT * FROM ${name}`)]);
    file.close();
    return Object.fromEntries(rows) as Record<string, object[]>;
  }

  it("opens whole as a hub's store", async () => {
    const account = accountWith('hub-home');
    const { jobs: _jobs, sqlite_sequence: _ids, ...before } = rowsOf(account, 'hub/hub.db');
    const { daemon, api, ann } = await startHub(account);
    // A session's words were only ever in the hub's memory.
    const { sessions, ...stored } = recorded.answers;
    expect(sessions).toMatchObject(await api.get<object[]>('sessions'));
    for (const [path, answer] of Object.entries(stored))
      expect({
        [path]: await api.get(path, path.startsWith('audit') ? { last: 200 } : {}),
      }).toMatchObject({ [path]: answer });

    // Ann's host took the name of a revoked one.
    expect(JSON.stringify(recorded.answers.audit)).toContain('on the former box');
    for (const path of ['audit', 'audit/proposals']) {
      const seen = JSON.stringify(await ann.get(path));
      expect(seen).toContain('SAY 你好');
      expect(seen).not.toContain('on the former box');
    }
    await daemon.stop();
    // People's access to hosts has a new table, and a schedule's token has moved to its grant.
    const { grants: hostAccess, schedules, ...unmoved } = before;
    const old = schedules as { code: string; author_id: number; token_id: string }[];
    expect(rowsOf(account, 'hub/hub.db')).toMatchObject({
      ...unmoved,
      host_access: hostAccess,
      schedules: old.map(({ token_id: _token, ...schedule }) => schedule),
      grants: old.map(({ code, author_id, token_id }) => ({
        code,
        kind: 'schedule',
        holder_id: author_id,
        token_id,
        hosts: '["box"]',
      })),
    });
  });

  it('keeps paused and restored schedules, with their history and their runs', async () => {
    const account = accountWith('hub-home');
    const [paused, restored] = (recorded.answers.schedules as Schedule[]).map(({ code }) => code);
    const store = Database.open(join(account.home, '.agentmesh/hub/hub.db'), ['']);
    store.run(`UPDATE schedules SET state = iif(code = ?, 'paused', 'restored')`, paused);
    // The send that was cut short becomes a run, whose result its author has yet to hear.
    const { id } = store.get<{ id: string }>(
      'UPDATE proposals SET schedule = ?1 WHERE ?2 IN (id, code) RETURNING id',
      paused,
      recorded.cutShort,
    )!;
    store.run('INSERT INTO schedule_runs VALUES (?, ?, ?, NULL)', paused, recorded.at, id);
    store.run('UPDATE hub SET was_restored = 1');
    store.close();

    const { daemon, ann } = await startHub(account);
    expect(await ann.get('schedules')).toMatchObject([{ state: 'paused' }, { state: 'paused' }]);
    expect(await ann.get(`schedules/${paused}/runs`)).toMatchObject([{ proposal: { id } }]);
    expect(await ann.get(`schedules/${restored}/runs`)).toMatchObject([
      { reason: { key: 'schedule-restored' } },
    ]);
    await daemon.stop();
    const { grants, outbox } = rowsOf(account, 'hub/hub.db');
    expect(grants).toEqual([]);
    expect(outbox).toContainEqual(
      expect.objectContaining({
        proposal_id: id,
        notice: expect.stringContaining(`{"key":"from-schedule","values":{"code":"${paused}"}}`),
      }),
    );
  });

  it.each([
    ['leaves a preset to its author', false, { author: 'ann' }],
    [
      "keeps a preset from a later person of its author's name",
      true,
      { reason: { key: 'not-yours' } },
    ],
  ])('%s', async (_, wasRemoved, answer) => {
    const account = accountWith('hub-home');
    if (wasRemoved) {
      const store = Database.open(join(account.home, '.agentmesh/hub/hub.db'), ['']);
      store.run(`INSERT INTO audit (at, person, via, event, detail)
                 VALUES (0, 'admin', 'api', 'person.removed', '{"name":"ann"}')`);
      store.close();
    }
    const { ann } = await startHub(account);
    const removal = ann.call('DELETE', 'presets/review').catch((error: unknown) => error);
    expect(await removal).toMatchObject(answer);
  });

  it('carries on with actions on a host, which then named a session, and words its answers', async () => {
    const account = accountWith('hub-home');
    const store = Database.open(join(account.home, '.agentmesh/hub/hub.db'), ['']);
    const add = (code: string, state: string, action: Action, notes: Phrase[] = []): void => {
      const session = `box:${action.localId}`;
      const step = { action, host: 'box', owner: 'ann', session, label: '/gone', notes };
      store.run(
        `INSERT INTO proposals (id, code, author_id, author, state, steps, created_at, expires_at)
         SELECT ?1, ?1, id, name, ?2, ?3, ?4, ?4 + 300000 FROM people WHERE name = 'ann'`,
        code,
        state,
        JSON.stringify([step, step]),
        recorded.at,
      );
      for (const index of state === 'confirmed' ? [0, 1] : [])
        store.run(
          `INSERT INTO actions (id, proposal_id, step, kind, host, session, state, reason, deadline)
           VALUES (?1 || ?2, ?1, ?2, ?3, 'box', ?4, 'waiting', '{"key":"wait-offline"}', ?5 + 300000)`,
          code,
          index,
          action.kind,
          session,
          recorded.at,
        );
    };
    const change = { verb: 'disable', agent: 'claude', kind: 'mcp', name: 'gone' };
    add('w1aa', 'confirmed', { kind: 'remove-worktree', localId: 'worktrees', path: '/gone' });
    add('e1aa', 'pending', { kind: 'extension', localId: 'extensions', change, files: [] });
    add('a1aa', 'cancelled', { kind: 'answer', localId: 'a', response: { kind: 'approve' } }, [
      { key: 'about-request', values: { code: 'r1aa', about: 'rm -r build' } },
      { key: 'effect-permission' },
    ]);
    store.close();

    const { url, ann } = await startHub(account);
    await ann.call('POST', 'proposals/e1aa/confirm');
    const host = accountWith('host-home');
    const enrolment = { ...state(host, 'host/enrolment.json'), url };
    host.write('.agentmesh/host/enrolment.json', JSON.stringify(enrolment));
    host.start(['host']);
    for (const [code, key] of [
      ['w1aa', 'worktree-unknown'],
      ['e1aa', 'extensions-unmanaged'],
    ]) {
      const { steps } = await until(async () => {
        const proposal = await ann.get<Proposal>(`proposals/${code}`);
        return proposal.settled && proposal;
      });
      // Both reasons come from the host, so it understood what it was given.
      expect(steps).toMatchObject([{ reason: { key } }, { reason: { key } }]);
      expect(JSON.stringify(steps)).not.toMatch(/"(session|localId)"/);
    }
    expect((await ann.get<Proposal>('proposals/a1aa')).steps[0]!.action.about).toEqual({
      code: 'r1aa',
      text: 'rm -r build',
      effect: { key: 'effect-permission' },
    });
  });

  it("opens whole as a host's home, whose journal keeps an action from running twice", async () => {
    const { url, ann } = await startHub(accountWith('hub-home'));
    const host = accountWith('host-home');
    const before = rowsOf(host, 'host/journal.db').actions!;
    expect(before).toHaveLength(2);
    const enrolment = { ...state(host, 'host/enrolment.json'), url };
    host.write('.agentmesh/host/enrolment.json', JSON.stringify(enrolment));
    const daemon = host.start(['host']);

    const { steps } = await until(
      async () => {
        const proposal = await ann.get<Proposal>(`proposals/${recorded.cutShort}`);
        return proposal.settled && proposal;
      },
      { context: () => daemon.output },
    );
    expect(steps).toMatchObject([{ state: 'unknown', reason: { key: 'host-stopped-midway' } }]);
    expect(await host.ok('config', 'get', 'host.exclude')).toMatch(/work\/private/);
    await daemon.stop();
    expect(rowsOf(host, 'host/journal.db').actions).toMatchObject(before);
  });

  it('shows what would be typed and attached on a host that has not connected since', async () => {
    const { ann } = await startHub(accountWith('hub-home'));
    const propose = async (agent: string) => {
      const body = { directory: 'api', agent, prompt: '? see @a.ts' };
      return (await ann.call<Proposal>('POST', 'hosts/box/run', body)).steps[1];
    };
    expect(await propose('claude')).toMatchObject({
      action: { text: '? see @a.ts' },
      notes: [{ key: 'attaches', values: { path: expect.stringMatching(/api\/a\.ts$/) } }],
    });
    expect(await propose('gemini')).toMatchObject({
      action: { text: '[chat] ? see @a.ts' },
      notes: [{ key: 'attaches-or-searches' }],
    });
    expect(await propose('opencode')).toMatchObject({
      action: { localId: expect.stringMatching(/^ses_[\da-f]{26}$/) },
      notes: [],
    });
  });

  it('is replaced by a restore before it was ever migrated, and its open actions still end', async () => {
    const account = accountWith('hub-home');
    const [{ code }] = recorded.answers.schedules as [Schedule];
    const store = Database.open(join(account.home, '.agentmesh/hub/hub.db'), ['']);
    const notes = [{ key: 'about-request', values: { code: 'r1aa', about: 'rm -r build' } }];
    for (const [id, schedule, action] of [
      ['s1aa', code, { kind: 'send', localId: 'a', text: 'nightly' }],
      ['a1aa', null, { kind: 'answer', localId: 'a', response: { kind: 'approve' } }],
    ] as const) {
      const step = { action, host: 'box', owner: 'ann', session: 'box:a', label: 'a', notes };
      store.run(
        `INSERT INTO proposals (id, code, author_id, author, state, steps, schedule, created_at, expires_at)
         SELECT ?1, ?1, id, name, 'confirmed', ?2, ?3, ?4, ?4 FROM people WHERE name = 'ann'`,
        id,
        JSON.stringify([step]),
        schedule,
        recorded.at,
      );
      // Its time is up, so a dispatcher that saw it first would say that it was never done.
      store.run(
        `INSERT INTO actions (id, proposal_id, step, kind, host, session, state, reason, deadline)
         VALUES (?1, ?1, 0, ?2, 'box', 'box:a', 'waiting', '{"key":"wait-offline"}', 0)`,
        id,
        action.kind,
      );
    }
    store.close();

    await account.ok('restore', join(folder, 'hub.backup'));
    const { daemon, ann } = await startHub(account);
    for (const id of ['s1aa', 'a1aa'])
      expect(
        (await ann.get<Proposal[]>('audit/proposals')).find((each) => each.id === id),
      ).toMatchObject({
        steps: [{ state: 'unknown', reason: { key: 'restored' } }],
      });
    await daemon.stop();
    const told = JSON.stringify(rowsOf(account, 'hub/hub.db').outbox);
    expect(told).toContain('from-schedule');
    expect(told).toContain('rm -r build');
  });

  it("leaves a schedule's notes about its worktree out of each run", async () => {
    const account = accountWith('hub-home');
    const [{ code }] = recorded.answers.schedules as [Schedule];
    const store = Database.open(join(account.home, '.agentmesh/hub/hub.db'), ['']);
    const action = { kind: 'run', localId: 'a', agent: 'claude', cwd: '/api', worktree: 'nightly' };
    const notes = [{ key: 'worktree-each-run' }, { key: 'host-may-add-flags' }];
    const step = { action, host: 'box', owner: 'ann', session: 'box:a', label: 'a', notes };
    store.run('UPDATE schedules SET steps = ? WHERE code = ?', JSON.stringify([step]), code);
    store.close();

    const { ann } = await startHub(account);
    const { steps } = await ann.call<Proposal>('POST', `schedules/${code}/run`);
    expect(steps[0]!.notes).toEqual([{ key: 'host-may-add-flags' }]);
  });

  it('is restored from a backup', async () => {
    const account = accountWith();
    await account.ok('restore', join(folder, 'hub.backup'));
    const { api, ann } = await startHub(account);
    for (const path of ['people', 'presets'])
      expect(await api.get(path)).toMatchObject(recorded.answers[path]!);
    const codes = (schedules: object[]) => (schedules as Schedule[]).map(({ code }) => code);
    expect(codes(await ann.get('schedules'))).toEqual(codes(recorded.answers.schedules!));
    const audit = await api.get<AuditRecord[]>('audit', { last: 200 });
    expect(audit.slice(0, 25)).toEqual(recorded.answers.audit!.slice(0, 25));
    expect(await account.ok('config', 'get', 'hub.retention_days')).toMatch(/45/);
  });
});
