import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { readState, writeState } from '#config';
import type { ActionOf, LocalWorktree, Outcome, Phrase } from '#protocol';
import { phrase, Refusal } from '#text';
import type { Attempt } from '../actions/attempt.js';
import { readGit } from '../git/read-git.js';
import { Scratch } from '../launch/scratch.js';
import { isWithin, Policy, realPath } from '../policy.js';
import { Inventory } from '../sessions/inventory.js';
import type { NewWorktree } from './new-worktree.js';
import { checkoutsOf, folderOf, git, WORKTREES_FOLDER, type Checkout } from './repository.js';

interface Found extends Checkout {
  readonly root: string;
  /** The branches that other linked worktrees have out, which may go just as this one does. */
  readonly siblings: string[];
}

/** The worktrees that `run` has made, in whichever repository. */
export class Worktrees {
  private readonly limit = pLimit(4);

  constructor(
    private readonly inventory: Inventory,
    private readonly policy: Policy,
    private readonly scratch: Scratch,
    /** Lists the repositories, since a worktree can outlast every session that was in it. */
    private readonly rootsPath: string,
  ) {}

  async create({ root, create }: NewWorktree): Promise<void> {
    await writeState(this.rootsPath, [...new Set([...this.roots(), root])]);
    await create();
  }

  async list(): Promise<LocalWorktree[]> {
    return this.limit.map(await this.find(), async (found) => {
      const { path, branch } = found;
      return {
        name: basename(path),
        path,
        branch,
        kept: await this.whyKept(found).catch((error: unknown) => Refusal.reasonFor(error)),
      };
    });
  }

  async remove({ path }: ActionOf<'remove-worktree'>, attempt: Attempt): Promise<Outcome> {
    const found = (await this.find()).find((each) => each.path === path);
    if (!found) throw new Refusal('worktree-unknown', { name: path });
    const kept = await this.whyKept(found);
    if (kept) throw Refusal.from(kept);
    attempt.begin();
    // Without force, git looks for uncommitted work once more; and the branch goes only if it has not moved.
    await git(found.root, '-c', 'status.showUntrackedFiles=normal', 'worktree', 'remove', path);
    // Somebody may have switched it to a branch that was not made for it.
    if (found.branch && folderOf(found.branch) === basename(path))
      await git(found.root, 'update-ref', '-d', `refs/heads/${found.branch}`, found.commit!);
    return { state: 'done', reason: phrase('worktree-removed') };
  }

  private roots(): string[] {
    return readState<string[]>(this.rootsPath) ?? [];
  }

  private async find(): Promise<Found[]> {
    const found = await this.limit.map(this.roots(), async (root) => {
      const [, ...linked] = await checkoutsOf(root).catch(() => []);
      const siblings = linked.flatMap(({ branch }) => branch ?? []);
      return linked
        .filter(
          ({ path }) =>
            dirname(path) === join(root, WORKTREES_FOLDER) && !this.policy.excludes(path),
        )
        .map((checkout) => ({ ...checkout, root, siblings }));
    });
    return found.flat();
  }

  private async whyKept({
    path,
    root,
    commit,
    siblings,
    isLocked,
  }: Found): Promise<Phrase | undefined> {
    const isInside = (directory: string | undefined): boolean =>
      !!directory && isWithin(realPath(directory), path);
    if (
      this.inventory
        .all()
        .some(
          ({ session }) =>
            session.status !== 'ended' && (isInside(session.cwd) || isInside(session.movedTo)),
        )
    )
      return phrase('worktree-live');
    if (isLocked) return phrase('worktree-locked');
    const status = (): Promise<string> =>
      readGit(path, this.scratch, (tree) =>
        tree.git('status', '--porcelain', '--ignore-submodules=dirty'),
      );
    if (existsSync(path) && (await status())) return phrase('worktree-dirty');
    // Pushing a branch does not merge it, so of the remotes only their main branches count.
    const merged = [
      ...siblings.map((branch) => `--exclude=${branch}`),
      '--branches',
      '--glob=refs/remotes/*/HEAD',
    ];
    const count = Number(
      await git(root, 'rev-list', '--count', commit!, '--not', ...merged, 'HEAD'),
    );
    return count > 0 ? phrase('worktree-unmerged', { count }) : undefined;
  }
}
