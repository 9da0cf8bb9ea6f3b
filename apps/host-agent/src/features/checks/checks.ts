import { join, relative } from 'node:path';
import { isWithin, realPath } from '#config';
import { phrase, Refusal } from '#phrases';
import { fold, type Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import type { Attempt } from '../../core/actions/performer.js';
import { afterTurnLag } from '../../core/actions/turn-end.js';
import { Origins } from '../../core/launch/origins.js';
import type { Policy } from '../../core/policy/policy.js';
import { Inventory } from '../../core/sessions/inventory.js';
import { WORKTREES_FOLDER } from '../worktrees/repository.js';
import { runCheck } from './run-check.js';

const IN_WORKTREE = new RegExp(`^(.*)/\\${WORKTREES_FOLDER}/[^/]+`);

/** The hub gives only a name. The command is always this host's own. */
export class Checks {
  private readonly stopping = new AbortController();

  constructor(
    private readonly inventory: Inventory,
    private readonly policy: Policy,
    private readonly origins: Origins,
  ) {}

  /** Gives the command, and where it runs: in the session's workspace, or its worktree's copy of that. */
  find(cwd: string, name: string): { command: string; directory: string } {
    const real = realPath(cwd);
    const [worktree = '', root = ''] = IN_WORKTREE.exec(real) ?? [];
    const original = root + real.slice(worktree.length);
    const offered = Object.entries(this.policy.workspaces)
      .map(([workspace, folder]) => ({
        folder: realPath(folder),
        checks: this.policy.settings.checks[workspace] ?? {},
      }))
      .filter(({ folder }) => isWithin(original, folder))
      .sort((a, b) => b.folder.length - a.folder.length)
      .flatMap(({ folder, checks }) =>
        Object.entries(checks).map(([each, command]) => ({ name: each, command, folder })),
      );
    const found = offered.find((each) => fold(each.name) === fold(name));
    if (!found)
      throw new Refusal('check-unknown', {
        name,
        cwd,
        known: offered.map((each) => each.name).join(', ') || '–',
      });
    const { command, folder } = found;
    if (!worktree) return { command, directory: folder };
    return {
      command,
      directory: isWithin(folder, root) ? join(worktree, relative(root, folder)) : worktree,
    };
  }

  async run({ localId, name }: ActionOf<'check'>, attempt: Attempt): Promise<Outcome> {
    const located = await afterTurnLag(this.inventory, localId);
    if (located.session.status === 'ended') throw new Refusal('worker-changed');
    if (located.session.status !== 'idle') return { state: 'waiting', reason: phrase('wait-busy') };

    const { command, directory } = this.find(located.session.cwd, name);
    const { env } = await this.origins.of(located);
    attempt.begin();
    return runCheck(
      command,
      { cwd: directory, env },
      this.policy.settings.check_timeout_seconds,
      this.stopping.signal,
    );
  }

  stop(): void {
    this.stopping.abort();
  }
}
