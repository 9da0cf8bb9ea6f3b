import type { Home } from '#config';
import { Database, plainDamageIn } from '#sqlite';
import { MIGRATIONS } from './migrations.js';
import { hasHadHub, storeDamaged } from './store-file.js';
import { StoreWatch } from './store-watch.js';
import { writeWhole } from './write-whole.js';

/** Makes a new store only where there has never been one. This reads little, whatever the size. */
export function openStore(home: Home): { database: Database; watch: StoreWatch; isNew: boolean } {
  const path = home.hub('hub.db');
  const isNew = !hasHadHub(home);
  if (isNew) writeWhole({ to: path }, () => {});
  const damage = plainDamageIn(path);
  if (damage) throw storeDamaged(home, damage);
  const watch = new StoreWatch(home);
  const database = Database.open(path, MIGRATIONS, (cause) => watch.note(cause));
  return { database, watch, isNew };
}
