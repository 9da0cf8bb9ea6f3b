import { existsSync, renameSync, writeFileSync } from 'node:fs';
import type { Home } from '#config';
import { phrase, Refusal, render } from '#phrases';
import type { Phrase } from '#protocol';
import { filesOf, plainDamageIn, removeDatabase, setAside, type Database } from '#sqlite';
import { auditRestore, markRestored, unpackFiles } from '../backup.repository.js';
import { lockHub } from '../lock.js';
import { writeWhole } from '../write-whole.js';
import { carryOver } from './replaced-store.repository.js';
import type { RevocationsByEvent } from './revocations.repository.js';
import { restoreSettings } from './settings.js';

/** A feature has these if it stores something that a restore must not bring back unchanged. */
export interface RestoreRules {
  readonly revocations: RevocationsByEvent;
  /** Gives what to tell the person who restores, once the revocations have been applied. */
  notes(store: Database): Phrase[];
}

export interface Restored {
  /** This folder now holds what was there before, if anything was. */
  readonly former?: string;
  /** These say what was restored and what was not. */
  readonly notes: Phrase[];
}

/** Brings back what the backup has, but undoes no revocation and lets nothing be done again. */
export async function restore(home: Home, path: string, rules: RestoreRules[]): Promise<Restored> {
  const unlock = lockHub(home);
  const [store, certificate] = [home.hub('hub.db'), home.hub('certificate.pem')];
  const [staged, former] = [`${store}.restored`, `${store}.before-${Date.now()}`];
  try {
    const { files, notes } = stage(path, staged, store, rules);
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
  rules: RestoreRules[],
): { files: Record<string, Buffer | undefined>; notes: Phrase[] } {
  try {
    const damage = plainDamageIn(path);
    if (damage) throw new Error(damage);
    return writeWhole({ from: path, to: staged }, (store) => {
      const files = unpackFiles(store);
      const revocations = Object.assign(
        {},
        ...rules.map((each) => each.revocations),
      ) as RevocationsByEvent;
      const notes = store.transaction(() => {
        const carried = carryOver(replaced, store, revocations);
        auditRestore(store, { backup: path, notes: carried.map((note) => render('en', note)) });
        markRestored(store);
        return [phrase('restore-done'), ...rules.flatMap((each) => each.notes(store)), ...carried];
      });
      return { files, notes };
    });
  } catch (error) {
    const reason = Refusal.reasonFor(error);
    if (reason.key === 'store-too-new' || reason.key === 'disk-full') throw Refusal.from(reason);
    throw new Refusal('not-a-backup', { path, cause: (error as Error).message });
  }
}
