import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { expandHome, isWithin, realPath, type Exclusions } from '#config';
import { Refusal } from '#phrases';
import { processes } from '#processes';
import { attachmentsIn } from '#prompts';
import type { ActionOf } from '#registry/actions';
import type { Core } from '../../core/core.js';
import type { Located } from '../../core/sessions/inventory.js';

/** Refuses a text that would attach something excluded, or another file than its proposal named. */
export function assertAttachable(
  { localId, text, directory: shown }: Omit<ActionOf<'send'>, 'kind'>,
  { inventory, policy }: Pick<Core, 'inventory' | 'policy'>,
): void {
  const located = inventory.locate(localId);
  const { adapter, session } = located;
  const { cwd, movedTo = cwd, workingDirectory = cwd } = session;
  const paths = attachmentsIn(adapter.promptRules, text);
  if (paths.length === 0) return;
  const isSearched = adapter.promptRules.mentions === 'searched';
  const excluded = policy.exclusions;
  for (const path of paths) {
    const from = (directory: string): string => resolve(directory, expandHome(path));
    const [file, named] = [from(workingDirectory), from(shown ?? cwd)];
    // The worker is in one of these two, even if which one has been misjudged.
    if ([cwd, movedTo].some((each) => excluded.covers(from(each))))
      throw new Refusal('attachment-excluded', { path });
    if (file !== named && (existsSync(file) || existsSync(named)))
      throw new Refusal('attachment-moved', { path, directory: workingDirectory });
    if (isSearched && maySearchInto(excluded, resolve(cwd, path), located))
      throw new Refusal('attachment-uncertain', { path });
  }
}

/** An agent that searches takes a path that leads out of its directories as missing, and looks in them all. */
function maySearchInto(excluded: Exclusions, path: string, located: Located): boolean {
  if (excluded.folders.length === 0) return false;
  const { cwd } = located.session;
  const isIn = (directory: string): boolean =>
    existsSync(path) && isWithin(realPath(path), realPath(directory));
  const directories = isIn(cwd) ? [cwd] : [cwd, ...addedDirectoriesOf(located)];
  const reach = directories.some(isIn) ? [path] : [path, ...directories];
  return reach.some((each) => excluded.covers(each) || excluded.within(each).length > 0);
}

function addedDirectoriesOf({ adapter, source, session }: Located): string[] {
  const { localId, cwd, process } = session;
  const args = (process && processes.launch(process.pid)?.args) ?? [];
  const transcriptPath = source.transcript(localId)?.path;
  const added = adapter.typing?.addedDirectories?.({ args, cwd, transcriptPath }) ?? [];
  return added.map((each) => resolve(cwd, expandHome(each)));
}
