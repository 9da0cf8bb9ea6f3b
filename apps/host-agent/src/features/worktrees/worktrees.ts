import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import pLimit from 'p-limit';
import { Home, isWithin, realPath } from '#config';
import type { LocalWorktree } from '#features/worktrees';
import { phrase, Refusal } from '#phrases';
import { folderOfBranch, Plan, type Outcome, type Phrase } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Attempt } from '../../core/actions/performer.js';
import { readWithSubmodules, type Nested } from '../../core/git/submodules.js';
import type { Policy } from '../../core/policy/policy.js';
import { Scratch } from '../../core/scratch.js';
import { Inventory } from '../../core/sessions/inventory.js';
import {
  allLeftovers,
  leftoversIn,
  setAsideFolderFor,
  setAside,
  type Leftovers,
} from './leftovers.js';
import { unmergedCommits } from './merging.js';
import { checkoutsOf, git, WORKTREES_FOLDER, type Checkout } from './repository.js';
import { knownRoots } from './roots.js';
import { hasOnlyCopy, submoduleStoresOf } from './submodule-stores.js';

interface Found extends Checkout {
  readonly root: string;
  /** Other linked worktrees have these branches checked out, and may be removed just as this one is. */
  readonly siblings: string[];
}

interface Removal extends Found, Leftovers {
  /** Leftovers that are not build output are moved here. */
  readonly place: string;
}

const MAX_NAMED = 30;

/** Lists and removes the worktrees that `run` has made, in whichever repository. */
export class Worktrees {
  private readonly limit = pLimit(4);

  constructor(
    private readonly inventory: Inventory,
    private readonly policy: Policy,
    private readonly scratch: Scratch,
    private readonly home: Home,
  ) {}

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

  async plan({ path }: ActionOf<'remove-worktree'>): Promise<Plan> {
    return { notes: notesOn(await this.removalOf(await this.findByPath(path))) };
  }

  async remove({ path, shown }: ActionOf<'remove-worktree'>, attempt: Attempt): Promise<Outcome> {
    const found = await this.findByPath(path);
    const kept = await this.whyKept(found);
    if (kept) throw Refusal.from(kept);
    const removal = await this.removalOf(found);
    if (JSON.stringify(notesOn(removal)) !== JSON.stringify(shown))
      throw new Refusal('worktree-changed');
    const { root, commit, branch, others, place } = removal;
    // Git refuses whatever has submodules unless it is forced, and then takes no last look of its own.
    const { isDirty, checkedOut } = await this.statusOf(path);
    if (isDirty) throw new Refusal('worktree-dirty');
    const force = (await submoduleStoresOf(found, checkedOut)).length > 0 ? ['--force'] : [];
    attempt.begin();
    await setAside(others, { from: path, to: place }, () =>
      git(root, '-c', 'status.showUntrackedFiles=normal', 'worktree', 'remove', ...force, path),
    );
    // The branch goes only if it has not moved.
    if (branch) await git(root, 'update-ref', '-d', `refs/heads/${branch}`, commit!);
    const reason =
      others.length > 0 ? phrase('worktree-removed-but', { place }) : phrase('worktree-removed');
    return { state: 'done', reason };
  }

  private async findByPath(path: string): Promise<Found> {
    const roots = knownRoots(this.home).filter((root) => isWithin(path, root));
    const found = (await this.find(roots)).find((each) => each.path === path);
    if (!found) throw new Refusal('worktree-unknown', { name: path });
    return found;
  }

  private async removalOf(found: Found): Promise<Removal> {
    const { path } = found;
    if (this.holdsExcluded(path)) throw new Refusal('worktree-holds-excluded');
    const leftovers = allLeftovers(path, await this.readTrees(path, leftoversIn));
    const place = setAsideFolderFor(path);
    if (leftovers.others.length > 0 && this.policy.excludes(place))
      throw new Refusal('worktree-nowhere-aside', { place });
    // Somebody may have switched it to a branch that was not made for it.
    const isOwn = found.branch && folderOfBranch(found.branch) === basename(path);
    return { ...found, ...leftovers, place, branch: isOwn ? found.branch : undefined };
  }

  /** Reads the worktree and then its submodules, unless somebody has deleted its folder. */
  private async readTrees<Result>(
    path: string,
    read: (tree: Nested) => Promise<Result>,
  ): Promise<Result[]> {
    return existsSync(path) ? readWithSubmodules(path, this.scratch, read) : [];
  }

  private async statusOf(path: string): Promise<{ isDirty: boolean; checkedOut: string[] }> {
    const trees = await this.readTrees(path, async (tree) => ({
      name: tree.prefix.slice(0, -1),
      status: await tree.git('status', '--porcelain', '--ignore-submodules=dirty'),
    }));
    return {
      isDirty: trees.some(({ status }) => status),
      checkedOut: trees.slice(1).map(({ name }) => name),
    };
  }

  private holdsExcluded(path: string): boolean {
    return this.policy.exclusions.within(path).length > 0;
  }

  private async find(roots = knownRoots(this.home)): Promise<Found[]> {
    const found = await this.limit.map(roots, async (root) => {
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

  private async whyKept(found: Found): Promise<Phrase | undefined> {
    const { path, isLocked } = found;
    const isInside = (directory: string | undefined): boolean =>
      !!directory && isWithin(realPath(directory), path);
    const live = this.inventory.all().filter(({ session }) => session.status !== 'ended');
    if (live.some(({ session }) => isInside(session.cwd) || isInside(session.movedTo)))
      return phrase('worktree-live');
    if (isLocked) return phrase('worktree-locked');
    if (this.holdsExcluded(path)) return phrase('worktree-holds-excluded');
    const { isDirty, checkedOut } = await this.statusOf(path);
    if (isDirty) return phrase('worktree-dirty');
    for (const store of await submoduleStoresOf(found, checkedOut))
      if (await hasOnlyCopy(store))
        return phrase('worktree-submodule-unpushed', { name: store.name });
    const count = await unmergedCommits(found, this.scratch);
    return count > 0 ? phrase('worktree-unmerged', { count }) : undefined;
  }
}

function notesOn({ branch, buildOutput, others, place }: Removal): Phrase[] {
  return [
    branch ? phrase('worktree-deletes-branch', { branch }) : phrase('worktree-keeps-branches'),
    ...(buildOutput.length > 0 ? [phrase('worktree-deletes', summarisePaths(buildOutput))] : []),
    ...(others.length > 0
      ? [phrase('worktree-sets-aside', { place, ...summarisePaths(others) })]
      : []),
  ];
}

/** The digest is never displayed. It pins the whole of a list that is too long to show. */
function summarisePaths(paths: string[]): { paths: string; digest: string } {
  const more = paths.length > MAX_NAMED ? [`… (+${paths.length - MAX_NAMED})`] : [];
  const digest = createHash('sha256').update(paths.join('\0')).digest('base64url');
  return { paths: [...paths.slice(0, MAX_NAMED), ...more].join(', '), digest };
}
