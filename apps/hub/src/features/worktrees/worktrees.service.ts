import { Injectable } from '@nestjs/common';
import {
  listWorktrees,
  proposePrune,
  proposeWorktreeRemoval,
  worktreesCall,
  type Worktrees,
} from '#features/worktrees';
import { Refusal } from '#phrases';
import { fold, planCall, type InputOf, type Proposal, type Step } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { HostFanOut } from '../../core/fleet/host-fan-out.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { Proposals } from '../../core/proposals/proposals.service.js';

/** A proposal lists what each would lose, and must stay short enough to be read. */
const MOST_AT_ONCE = 20;

@Injectable()
export class WorktreesService {
  constructor(
    private readonly directory: Directory,
    private readonly fanOut: HostFanOut,
    private readonly targets: Targets,
    private readonly links: HostLinks,
    private readonly proposals: Proposals,
  ) {}

  @Handles(listWorktrees)
  async list(caller: Caller, { host: only }: InputOf<typeof listWorktrees>): Promise<Worktrees> {
    const hosts = this.fanOut.hosts(caller, only);
    const results = await this.fanOut.call(hosts, worktreesCall, () => ({}));
    return {
      worktrees: results.flatMap(({ entry, result = [] }) =>
        result.map((each) => ({ host: entry.name, ...each })),
      ),
      failures: results.flatMap(({ error }) => (error ? Refusal.reasonFor(error) : [])),
    };
  }

  @Handles(proposeWorktreeRemoval)
  @Handles(proposePrune)
  async remove(
    caller: Caller,
    { host, name }: { host?: string; name?: string },
  ): Promise<Proposal> {
    const { worktrees, failures } = await this.list(caller, { host });
    const chosen =
      name === undefined
        ? worktrees
            .filter(
              (each) => !each.kept && this.directory.host(each.host)?.report.mode !== 'read-only',
            )
            .slice(0, MOST_AT_ONCE)
        : worktrees.filter((each) =>
            [each.name, each.branch, each.path].some((word) => word && fold(word) === fold(name)),
          );
    if (chosen.length === 0)
      throw failures[0] && host
        ? Refusal.from(failures[0])
        : name
          ? new Refusal('worktree-unknown', { name })
          : new Refusal('nothing-to-prune');
    if (name && chosen.length > 1)
      throw new Refusal('worktree-ambiguous', {
        name,
        candidates: chosen.map((each) => `${each.host} ${each.path}`).join(', '),
      });
    if (chosen[0]!.kept) throw Refusal.from(chosen[0]!.kept);

    const planned = await Promise.allSettled(chosen.map((each) => this.stepFor(caller, each)));
    const steps = planned.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
    const refusals = planned.flatMap((each) =>
      each.status === 'rejected' ? Refusal.reasonFor(each.reason) : [],
    );
    if (steps.length === 0) throw Refusal.from(refusals[0]!);
    if (!name) steps.at(-1)!.notes.push(...failures, ...refusals);
    return this.proposals.propose(caller, steps);
  }

  private async stepFor(
    caller: Caller,
    { host, path }: { host: string; path: string },
  ): Promise<Step> {
    const { owner } = this.targets.writableHost(caller, host).enrolled;
    const action = { kind: 'remove-worktree', path } as const;
    const { notes: shown } = await this.links.call(host, planCall, { action });
    return { action: { ...action, shown }, host, owner, label: path, notes: [...shown] };
  }
}
