import {
  copyFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { Database, filesOf, removeDatabase } from '#sqlite';
import { MIGRATIONS } from '../../apps/hub/src/core/store/migrations.js';
import { CuttableLink, Rig, until, type Box, type ClaudeWorker } from '../rig/index.js';

const PAGE = 4096;
let rig: Rig;
beforeAll(async () => void (rig = await Rig.start()));
afterAll(() => rig.close());

/** Overwrites the page on which that table or index begins. */
async function spoil(path: string, name: string) {
  const sql = 'SELECT rootpage FROM sqlite_schema WHERE name = ?';
  const copy = join(rig.account('copy').home, 'copy.db');
  copyFileSync(path, copy);
  const { rootpage } = Database.read(copy, (file) => file.get<{ rootpage: number }>(sql, name))!;
  const file = await open(path, 'r+');
  await file.write(Buffer.alloc(PAGE, 'x'), 0, PAGE, (rootpage - 1) * PAGE);
  await file.close();
}

describe("the hub's store", () => {
  let path: string;
  let whole: Buffer;
  const degraded = () => until(async () => (await rig.api.health()).store === 'damaged');

  beforeAll(async () => {
    path = join(rig.admin.home, '.agentmesh/hub/hub.db');
    await rig.addPerson('ann');
    await rig.hub.stop();
    whole = readFileSync(path);
  });
  afterEach(async () => {
    await rig.hub.stop();
    removeDatabase(path);
    writeFileSync(path, whole);
  });

  it('is announced when it is new, and is whole in hub.db alone after a clean stop', async () => {
    expect(rig.hub.output).toContain('This is a new hub');
    for (const file of filesOf(path).slice(1)) rmSync(file, { force: true });
    await rig.startHub();
    expect(await rig.admin.ok('users', 'list')).toContain('ann');
    expect(rig.hub.output).not.toContain('new hub');
    expect((await rig.admin.run(['doctor'])).stdout).toMatch(/✓ store/);
  });

  it.each([
    ['empty', () => ''],
    ['missing', () => undefined],
    ['text', () => 'not a database'.repeat(999)],
    ['cut short', () => whole.subarray(0, 3 * PAGE)],
  ])('is named, and left alone with its log, when it is %s', async (_, content) => {
    const before = content();
    if (before === undefined) rmSync(path);
    else writeFileSync(path, before);
    writeFileSync(`${path}-wal`, 'all that is left');
    for (const command of ['hub --port 0', 'backup copy', 'doctor']) {
      const { code, stdout, stderr } = await rig.admin.run(command.split(' '));
      expect([code, stdout + stderr]).toEqual([
        1,
        expect.stringMatching(/hub\/hub\.db cannot be trusted[^]*agentmesh restore/),
      ]);
    }
    expect(existsSync(path) && statSync(path).size).toBe(before?.length ?? false);
    expect(readFileSync(`${path}-wal`, 'utf8')).toBe('all that is left');
  });

  it('is not taken for a new one when only its first page is there, as 0.1.0 left it', async () => {
    const other = join(rig.admin.home, 'first-page.db');
    Database.open(other, []).close();
    copyFileSync(other, path);
    expect((await rig.admin.run(['hub', '--port', '0'])).stderr).toMatch(/holds no tables/);
  });

  it.each([
    ['small', 0],
    ['large', 3e6],
  ])(
    'fails /health and doctor when it is %s and has a spoilt page that no query reads',
    async (_, bytes) => {
      const store = Database.open(path, MIGRATIONS);
      store.run(`INSERT INTO presets (name, preset) VALUES ('filler', hex(zeroblob(?)))`, bytes);
      store.close();
      await spoil(path, 'im_chats');
      await rig.startHub();
      await degraded();
      expect((await rig.api.health()).status).toBe('degraded');
      await rig.hub.printed(/hub\.db cannot be trusted/);
      expect((await rig.admin.run(['doctor'])).stdout).toMatch(/✗ store .*hub\.db/);
      expect((await rig.admin.run(['health', 'hub'])).stderr).toMatch(/damaged store/);
    },
  );

  it.each([
    ['spoilt', () => spoil(path, 'im_chats')],
    ['removed', () => rmSync(path)],
  ])('fails /health when it is %s while the hub runs', async (_, harm) => {
    await rig.startHub();
    expect((await rig.api.health()).status).toBe('ok');
    await harm();
    await degraded();
  });

  it('is named when the start itself meets a spoilt page', async () => {
    await spoil(path, 'session_names');
    const { stderr } = await rig.admin.run(['hub', '--port', '0']);
    expect(stderr).toMatch(/hub\.db cannot be trusted \(database disk image is malformed\)/);
  });

  it('opens whatever its lock file holds', async () => {
    rig.admin.write('.agentmesh/hub/lock', 'not a database'.repeat(999));
    await rig.startHub();
    expect((await rig.admin.run(['hub'])).stderr).toMatch(/already running/);
  });
});

describe("a host's journal", () => {
  let link: CuttableLink;
  let box: Box;
  let worker: ClaudeWorker;
  let path: string;
  const removeLog = () => rmSync(`${path}-wal`);

  beforeAll(async () => {
    await rig.hub.stop();
    await rig.startHub();
    link = await CuttableLink.to(rig.url);
    box = await rig.addBox('box', { url: link.url });
    worker = await box.claude();
    path = join(box.home, '.agentmesh/host/journal.db');
  });

  it.each([
    ['is removed', 'unknown', () => removeDatabase(path)],
    ['is emptied', 'unknown', () => writeFileSync(path, '')],
    // The log may still have a good copy of the page.
    ['is spoilt', 'unknown', () => (removeLog(), spoil(path, 'sqlite_autoindex_actions_1'))],
    ['loses its log', 'done', removeLog],
  ])(
    'lets nothing be typed twice when it %s before the hub has the result',
    async (name, state, harm) => {
      await rig.session(worker.id, { status: 'idle' });
      link.muteHostAt('action.perform');
      const proposal = await rig.send(worker.id, `SAY ${name}`);
      await worker.until(() => worker.prompts.includes(`SAY ${name}`));
      await box.agent.stop('SIGKILL');
      await harm();
      link.cut();
      link.mend();
      await box.startAgent();

      const step = await rig.step(proposal);
      await rig.admin.ok('send', worker.id, 'SAY next', '--yes', '--wait');
      expect(worker.prompts.filter((each) => each === `SAY ${name}`)).toHaveLength(1);
      expect(step).toMatchObject({ state });
    },
  );

  it('is named by doctor when it is damaged, and is set aside at the next start', async () => {
    await box.agent.stop();
    writeFileSync(path, 'not a database'.repeat(999));
    expect((await box.run(['doctor'])).stdout).toMatch(/✗ journal .*journal\.db is damaged/);
    await box.startAgent();
    const [, folder] = await box.agent.printed(/journal\.db was damaged.* is now in (\S+)\./);
    expect(readdirSync(folder!)).toContain('journal.db');
    expect((await box.run(['doctor'])).stdout).toMatch(/✓ journal/);
  });
});
