import type { Home } from '#config';
import type { Database } from '#sqlite';
import { openIndex, READ_ALL_AGAIN } from './index-file.js';
import { openLedger } from './ledger-file.js';

/** Indexing writes to two files: a cache of what the transcripts hold now, and a lasting record of usage. */
export interface Stores {
  readonly index: Database;
  readonly ledger: Database;
}

interface Revision {
  number: number;
  id: string;
}

export function openStores(home: Home): Stores {
  const opened: Database[] = [];
  try {
    opened.push(openIndex(home.host('index.db')));
    opened.push(openLedger(home.host('usage.db')));
    const stores = { index: opened[0]!, ledger: opened[1]! };
    moveEarlierUsage(stores, home.host('index.db'));
    makeUpForLoss(stores);
    return stores;
  } catch (error) {
    for (const database of opened) database.close();
    throw error;
  }
}

/** The transcripts that 0.1.0 counted may have been deleted since it last ran. */
function moveEarlierUsage({ index, ledger }: Stores, indexPath: string): void {
  if (!index.get(`SELECT 1 FROM sqlite_schema WHERE name = 'responses'`)) return;
  ledger.run('ATTACH ? AS earlier', indexPath);
  ledger.transaction(() => {
    ledger.run(
      `INSERT OR IGNORE INTO spenders (local_id, is_subagent, agent, cwd, moved_to, twin)
       SELECT local_id, is_subagent, agent, coalesce(cwd, ''), moved_to, twin FROM earlier.logs`,
    );
    ledger.run(
      `INSERT INTO main.responses
       SELECT r.key, s.id, seniority, slot, r.model, 0, 0, input, output, cache_read, cache_write, 0
       FROM earlier.responses AS r JOIN earlier.logs AS l ON l.id = r.log JOIN spenders AS s
         ON (s.local_id, s.is_subagent, s.agent, s.cwd) =
           (l.local_id, l.is_subagent, l.agent, coalesce(l.cwd, ''))
       WHERE is_counted ON CONFLICT DO NOTHING`,
    );
  });
  ledger.run('DETACH earlier');
  ledger.all('PRAGMA wal_checkpoint(TRUNCATE)');
  index.run('DROP TABLE responses');
}

/** A ledger that was deleted, replaced or cut short by a power cut gets all that can still be read. */
function makeUpForLoss({ index, ledger }: Stores): void {
  const written = index.get<Revision>('SELECT revision AS number, id FROM ledger')!;
  const found = ledger.get<Revision>('SELECT number, id FROM revision')!;
  if (found.id === written.id && found.number >= written.number) return;
  index.transaction(() => {
    index.run(READ_ALL_AGAIN);
    index.run('UPDATE ledger SET revision = 0, id = ?', found.id);
  });
}
