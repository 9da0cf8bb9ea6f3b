import { phrase, Voice } from '#phrases';
import { oneLine } from '#text';
import { Worktrees } from './schemas.js';

export function describeWorktrees(voice: Voice, { worktrees, failures }: Worktrees): string {
  const entries = worktrees.map(
    ({ host, path, kept = phrase('worktree-free') }) =>
      `- ${host} ${oneLine(path)}\n    ${voice.tell(kept)}`,
  );
  return [
    entries.join('\n') || voice.say('no-worktrees'),
    ...failures.map((each) => voice.tell(each)),
  ].join('\n');
}
