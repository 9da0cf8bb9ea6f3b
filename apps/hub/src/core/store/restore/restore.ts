import { existsSync, renameSync, writeFileSync } from 'node:fs';
import type { Home } from '#config';
import { phrase, Refusal, render } from '#phrases';
import type { Phrase } from '#protocol';
import { filesOf, plainDamageIn, removeDatabase, setAside, type Database } from '#sqlite';
import { lockHub } from '../lock.js';
import { writeWhole } from '../write-whole.js';
import { carryOver } from './replaced-store.js';
import { restoreSettings } from './settings.js';

export interface Restored {
  /** The folder that now holds what was there before, if anything was. */
  readonly former?: string;
  /** What was restored and what was not. */
  readonly notes: Phrase[];
}

/** Brings back what the backup has, but undoes no revocation and lets nothing be done again. */
export async function restore(home: Home, path: string): Promise<Restored> {
  const unlock = lockHub(home);
  const [store, certificate] = [home.hub('hub.db'), home.hub('certificate.pem')];
  const [staged, former] = [`${store}.restored`, `${store}.before-${Date.now()}`];
  try {
    const { files, notes } = stage(path, staged, store);
    if (files.settings) notes.push(await restoreSettings(home, files.settings, former));
    if (files.certificate) {
      setAside([certificate], former);
      writeFileSync(certificate, files.certificate, { mode: 0o600 });
    }
    setAside(filesOf(store), former);
    renameSync(staged, store);
    return { former: existsSync(former) ? former : undefined, notes };
  } finally {
    removeDatabase(staged);
    unlock();
  }
}

function stage(
  path: string,
  staged: string,
  replaced: string,
): { files: Record<string, Buffer | undefined>; notes: Phrase[] } {
  try {
    const damage = plainDamageIn(path);
    if (damage) throw new Error(damage);
    return writeWhole({ from: path, to: staged }, (store) => {
      const files = store
        .all<{ name: string; content: string }>('SELECT * FROM backup_files')
        .map(({ name, content }) => [name, Buffer.from(content, 'base64')] as const);
      store.run('DROP TABLE backup_files');
      const notes = store.transaction(() => {
        const carried = carryOver(replaced, store);
        audit(store, path, carried);
        return [...disarm(store), ...carried];
      });
      return { files: Object.fromEntries(files), notes };
    });
  } catch (error) {
    const reason = Refusal.reasonFor(error);
    if (reason.key === 'store-too-new' || reason.key === 'disk-full') throw Refusal.from(reason);
    throw new Refusal('not-a-backup', { path, cause: (error as Error).message });
  }
}

/**
 * Whatever was still to happen in the backup may have happened since. At its next start the hub ends
 * the proposals and the actions, pauses the schedules, and tells their authors.
 */
function disarm(store: Database): Phrase[] {
  store.run('UPDATE hub SET was_restored = 1, restored_at = ?', Date.now());
  store.run('DELETE FROM jobs');
  store.run(`DELETE FROM tokens WHERE kind IN ('invitation', 'installer', 'link', 'sign-in')`);
  store.run('UPDATE grants SET was_restored = 1');
  const count = store.all(`SELECT 1 FROM schedules WHERE state = 'active'`).length;
  return [phrase('restore-done'), ...(count > 0 ? [phrase('restore-schedules', { count })] : [])];
}

/** Whoever can use the hub's own account acts as its first admin. */
function audit(store: Database, backup: string, notes: Phrase[]): void {
  store.run(
    `INSERT INTO audit (at, person, via, event, detail)
     SELECT ?, name, 'restore', 'hub.restored', ? FROM people WHERE role = 'admin' ORDER BY id LIMIT 1`,
    Date.now(),
    JSON.stringify({ backup, notes: notes.map((note) => render('en', note)) }),
  );
}
