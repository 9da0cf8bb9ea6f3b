import { constants, setPriority } from 'node:os';
import type { Home } from '#config';
import { log } from '../log.js';
import { Policy } from '../policy/policy.js';
import { adaptersFor } from '../sessions/adapters.js';
import { AgentFolders } from '../sessions/agent-folders.js';
import type { Progress } from './bulk-process.js';
import { isDamage } from './index-file.js';
import { IndexWriter } from './index-writer.js';
import { openStores } from './stores.js';

/** This is the entry point of a child process, which indexes what is too much for the host-agent itself. */
export async function indexInBulk(home: Home): Promise<never> {
  setPriority(constants.priority.PRIORITY_LOW);
  process.on('disconnect', () => process.exit(1));
  const report = (progress: Progress): Promise<unknown> =>
    new Promise((sent) => (process.send ? process.send(progress, sent) : sent(null)));

  try {
    // The host-agent has already said what is wrong with the settings.
    const policy = new Policy(home, () => {});
    const stores = openStores(home);
    const writer = new IndexWriter(stores, policy);
    const jobs = await writer.survey(adaptersFor(policy, new AgentFolders(home), home.host('acp')));
    let left = jobs.length;
    // What people look for is mostly recent.
    for (const job of jobs.sort((a, b) => (b.log?.createdAt ?? 0) - (a.log?.createdAt ?? 0))) {
      await report({ left: left-- });
      await writer.runJob(job);
    }
    for (const database of [stores.index, stores.ledger])
      database.all('PRAGMA wal_checkpoint(TRUNCATE)');
    process.exit(0);
  } catch (error) {
    log.failure('Indexing', error);
    await report({ isDamaged: isDamage(error) });
    process.exit(1);
  }
}
