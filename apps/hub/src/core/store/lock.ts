import { Home, makeFolderFor } from '#config';
import { Refusal } from '#phrases';
import { lockFile } from '#sqlite';

/** Only one hub may use a home. The result is the function that releases the lock. */
export function lockHub(home: Home): () => void {
  makeFolderFor(home.hub('lock'));
  const unlock = lockFile(home.hub('lock'));
  if (!unlock) throw new Refusal('hub-running', { home: home.root });
  return unlock;
}
