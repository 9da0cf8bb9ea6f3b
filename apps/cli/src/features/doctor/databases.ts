import { existsSync } from 'node:fs';
import { Home } from '#config';
import { damageIn } from '#sqlite';
import { hasHadHub, storeDamaged } from '../../../../hub/src/core/store/store-file.js';
import { failed, ok, refused, type Finding } from './finding.js';

const home = new Home();

/** Reads all of the hub's store and of the host's journal, if this home has them. */
export function checkDatabases(): Finding[] {
  const journal = home.host('journal.db');
  return [
    hasHadHub(home) &&
      check('store', home.hub('hub.db'), (damage) => refused('store', storeDamaged(home, damage))),
    existsSync(journal) &&
      check('journal', journal, (damage) =>
        failed(
          'journal',
          `${journal} is damaged (${damage}).`,
          'Restart the host-agent, which starts a new one. Nothing is done twice.',
        ),
      ),
  ].filter((finding) => finding !== false);
}

function check(name: string, path: string, damaged: (damage: string) => Finding): Finding {
  try {
    const damage = damageIn(path);
    return damage ? damaged(damage) : ok(name, path);
  } catch (error) {
    return refused(name, error, 'Check that it is a file of this account.');
  }
}
