import { join } from 'node:path';
import { Database } from '#sqlite';
import { RedisServer, scratchFolder, until } from '../../../../../test/rig/index.js';
import { MIGRATIONS } from '../store/migrations.js';
import { JobQueue, type JobQueueOptions } from './job-queue.js';

let redis: RedisServer;
beforeAll(async () => void (redis = await RedisServer.start()));
afterAll(() => redis.stop());

const newStore = () => Database.open(join(scratchFolder(), 'hub.db'), MIGRATIONS);
const never = () => new Promise<void>(() => {});

describe.each(['SQLite', 'Redis'])('the queue on %s', (backend) => {
  let database: Database;
  let ran: string[];
  let errors: unknown[];
  const queues: JobQueue<string>[] = [];

  async function open(
    then: (data: string) => unknown = () => {},
    options: Partial<JobQueueOptions<string>> = {},
  ) {
    const queue = await JobQueue.open<string>({
      name: 'test',
      database,
      redisUrl: backend === 'Redis' ? redis.url : undefined,
      work: async (data) => {
        ran.push(data);
        await then(data);
      },
      failed: (error) => errors.push(error),
      ...options,
    });
    queues.push(queue);
    return queue;
  }

  beforeEach(() => void ([database, ran, errors] = [newStore(), [], []]));
  afterEach(() => Promise.all(queues.splice(0).map((queue) => queue.close())));

  it('runs each of 1,000 jobs once', async () => {
    const queue = await open();
    const names = Array.from({ length: 1000 }, (_, index) => `job ${index}`);
    await Promise.all(names.map((name) => queue.add(name)));
    await until(() => ran.length >= 1000);
    expect([ran.sort(), errors]).toEqual([names.sort(), []]);
  });

  it('passes a trial, which does no work', async () => {
    const queue = await open();
    await queue.trial();
    await queue.trial();
    expect([ran, errors]).toEqual([[], []]);
  });

  it('does not let a job that hangs hold up another', async () => {
    const queue = await open((data) => data === 'hangs' && never());
    await queue.add('hangs');
    await until(() => ran.length === 1);
    await queue.add('next');
    await until(() => ran.length === 2);
    expect(ran).toEqual(['hangs', 'next']);
  });

  it('holds a delayed job until it is due, ignores its id meanwhile, and can remove one', async () => {
    const queue = await open();
    const addedAt = Date.now();
    await queue.add('removed', { id: 'r', delayMs: 1000 });
    await queue.remove('r');
    await queue.add('late', { id: 'a', delayMs: 1500 });
    await queue.add('twin', { id: 'a' });
    await queue.add('now');
    await until(() => ran.includes('late'));
    expect(Date.now() - addedAt).toBeGreaterThanOrEqual(1500);
    expect(ran).toEqual(['now', 'late']);
  });

  it('reports a failure, does not retry it, and frees its id', async () => {
    const queue = await open((data) => data === 'bad' && Promise.reject(new Error('broken')));
    await queue.add('bad', { id: 'a' });
    await until(() => errors.length > 0);
    await queue.add('good', { id: 'a' });
    await until(() => ran.length === 2);
    expect([ran, errors]).toEqual([['bad', 'good'], [new Error('broken')]]);
  });

  it('keeps a running job to itself for longer than its lock', async () => {
    const queue = await open((data) => data === 'long' && never(), { lockMs: 2000 });
    await queue.add('long');
    await queue.add('much later', { delayMs: 5000 });
    await until(() => ran.includes('much later'));
    expect(ran).toEqual(['long', 'much later']);
  });

  it('runs what was delayed or running when it was stopped', async () => {
    const first = await open(never, { lockMs: 1000 });
    await first.add('running');
    await until(() => ran.length === 1);
    await first.add('delayed', { delayMs: 1000 });
    await queues.pop()!.close();
    await open(undefined, { lockMs: 1000 });
    await until(() => ran.length === 3);
    expect(ran.sort()).toEqual(['delayed', 'running', 'running']);
  });

  it("does not take another hub's jobs", async () => {
    const stolen: string[] = [];
    await open((data) => stolen.push(data), { database: newStore() });
    const queue = await open();
    for (const name of 'abcdefgh') await queue.add(name);
    await until(() => ran.length === 8);
    expect(stolen).toEqual([]);
  });
});
