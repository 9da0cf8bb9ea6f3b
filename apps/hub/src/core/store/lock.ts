import { Home, makeFolderFor } from '#config';
import { Refusal } from '#phrases';
import { lockFile } from '#sqlite';

/** Gives the function that releases it. */
export function lockHub(home: Home): () => void {
  makeFolderFor(home.hub('lock'));
  const unlock = lockFile(home.hub('lock'));
  if (!unlock) throw new Refusal('hub-running', { home: home.root });
  return unlock;
}
