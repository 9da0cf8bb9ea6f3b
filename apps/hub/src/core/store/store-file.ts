import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Home } from '#config';
import { Refusal } from '#phrases';
import { damageIn, filesOf } from '#sqlite';

/** A hub has been here if there is a store, or a file that only a hub with a store leaves behind. */
export function hasHadHub(home: Home): boolean {
  return [
    ...filesOf(home.hub('hub.db')),
    home.hub('local-access.json'),
    home.hub('certificate.pem'),
  ].some((path) => existsSync(path));
}

/** This reads the whole store, so it is slow for a large one. */
export function damageInStore(home: Home): string | undefined {
  return damageIn(home.hub('hub.db'));
}

export function storeDamaged(home: Home, cause: string): Refusal {
  const path = home.hub('hub.db');
  return new Refusal('store-damaged', { path, cause, folder: dirname(path) });
}
