// A backup is one SQLite file: the hub's store, and a table with the files that belong to it.
import { existsSync, readFileSync } from 'node:fs';
import type { Home } from '#config';
import { Refusal } from '#phrases';
import { packFiles } from './backup.repository.js';
import { damageInStore, hasHadHub, storeDamaged } from './store-file.js';
import { writeWhole } from './write-whole.js';

/** Writes a consistent copy, for which a running hub does not wait. */
export function backUp(home: Home, path: string): void {
  if (!hasHadHub(home)) throw new Refusal('no-store', { home: home.root });
  if (existsSync(path)) throw new Refusal('file-exists', { path });
  const damage = damageInStore(home);
  if (damage) throw storeDamaged(home, damage);
  // Every token pins the certificate, so a hub restored without it would be trusted by nobody.
  const files = Object.entries({
    settings: home.settings,
    certificate: home.hub('certificate.pem'),
  })
    .filter(([, file]) => existsSync(file))
    .map(([name, file]): [string, Buffer] => [name, readFileSync(file)]);
  writeWhole({ from: home.hub('hub.db'), to: path }, (copy) => packFiles(copy, files));
}
