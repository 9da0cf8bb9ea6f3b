import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { wordingFor } from '#agents';
import { expandHome, isWithin, realPath } from '#config';
import type { ActionOf } from '#protocol';
import { Refusal } from '#text';
import type { Host } from './attempt.js';

/** Refuses a text that would attach something excluded, or another file than its proposal named. */
export function assertAttachable(
  { localId, text, directory: shown }: ActionOf<'send'>,
  { inventory, policy }: Host,
): void {
  const { adapter, session } = inventory.locate(localId);
  const { cwd, movedTo = cwd, workingDirectory = cwd } = session;
  const wording = wordingFor(adapter.name);
  const paths = wording.attachments(text);
  if (paths.length === 0) return;
  const excluded = policy.exclusions;
  for (const path of paths) {
    const from = (directory: string): string => resolve(directory, expandHome(path));
    const [file, named] = [from(workingDirectory), from(shown ?? cwd)];
    if ([file, from(movedTo)].some((each) => excluded.covers(each)))
      throw new Refusal('attachment-excluded', { path });
    if (file !== named && (existsSync(file) || existsSync(named)))
      throw new Refusal('attachment-moved', { path, directory: workingDirectory });
    if (
      wording.searchesForMentions &&
      reachOf(resolve(cwd, path), cwd).some((each) => excluded.within(each).length > 0)
    )
      throw new Refusal('attachment-uncertain', { path });
  }
}

/** Where an agent that searches may look. It takes a path that leads out of its project as missing. */
function reachOf(path: string, project: string): string[] {
  const isFound = existsSync(path) && isWithin(realPath(path), realPath(project));
  return isFound ? [path] : [path, project];
}
