import { EventEmitter } from 'node:events';
import { phrase } from '#phrases';
import { workerId } from '#processes';
import type { LocalSession } from '#protocol';
import { snippet } from '#text';
import { log } from '../log.js';
import type { Policy } from '../policy/policy.js';
import type { Inventory, Located } from './inventory.js';
import { worktreePlaceOf } from './linked-worktrees.js';
import { Obstacles } from './obstacles.js';
import { RequestWatch } from './request-watch.js';
import { Stalls } from './stalls.js';

const SWEEP_MS = 2000;

/** Describes sessions for the hub, and runs the one periodic sweep for changes that no file announces. */
export class Watcher extends EventEmitter<{ changed: [localId: string]; policy: []; sweep: [] }> {
  readonly obstacles: Obstacles;
  readonly requests: RequestWatch;
  private readonly stalls: Stalls;
  private sweeper?: NodeJS.Timeout;
  private applied?: Policy['settings'];

  constructor(
    readonly inventory: Inventory,
    private readonly policy: Policy,
  ) {
    super();
    const changed = (localId: string): void => void this.emit('changed', localId);
    this.obstacles = new Obstacles(changed);
    this.requests = new RequestWatch(inventory, changed);
    this.stalls = new Stalls(inventory, policy, changed);
    inventory.on('changed', (localId) => {
      this.obstacles.noteStatus(localId, inventory.find(localId)?.session.status);
      changed(localId);
    });
  }

  async start(): Promise<void> {
    await this.policy.refresh();
    this.applied = this.policy.settings;
    await this.inventory.start();
    this.scheduleSweep();
  }

  async applySettings(): Promise<void> {
    await this.policy.refresh();
    if (this.policy.settings === this.applied) return;
    this.applied = this.policy.settings;
    await this.inventory.start();
    this.emit('policy');
  }

  /** Gives nothing if the session is gone or excluded. */
  describe(localId: string): LocalSession | undefined {
    const located = this.inventory.find(localId);
    if (!located) return undefined;
    const {
      process,
      embedded: _embedded,
      hasRival: _hasRival,
      mode: _mode,
      movedTo: _movedTo,
      typesMidTurn: _typesMidTurn,
      ...summary
    } = located.session;
    return {
      ...summary,
      ...this.placeOf(located.session),
      agent: located.adapter.name,
      status: summary.status === 'busy' && this.stalls.has(localId) ? 'stalled' : summary.status,
      control: this.policy.mode === 'read-only' ? 'none' : controlOf(located),
      uncontrolled:
        this.policy.mode === 'read-only' ? phrase('host-read-only') : summary.uncontrolled,
      worker: process && workerId(process),
      steerable: isSteerable(located) || undefined,
      obstacle: this.obstacles.of(localId),
      request: summary.status === 'waiting' ? this.requests.of(localId) : undefined,
    };
  }

  stop(): Promise<void> {
    clearTimeout(this.sweeper);
    this.sweeper = undefined;
    return this.inventory.stop();
  }

  /** A worktree may have moved on to another branch since a session in it ended. */
  private placeOf({ cwd, branch, process }: Located['session']): Partial<LocalSession> | undefined {
    const place = worktreePlaceOf(cwd);
    if (!place || this.policy.excludes(place.projectPath)) return undefined;
    const [now, recorded] = [place.branch && snippet(place.branch), branch];
    return { ...place, branch: process ? (now ?? recorded) : (recorded ?? now) };
  }

  private scheduleSweep(): void {
    const sweep = async (): Promise<void> => {
      try {
        await this.inventory.sweep();
        await Promise.all([this.obstacles.sweep(), this.requests.sweep()]);
        this.stalls.sweep();
        this.emit('sweep');
      } catch (error) {
        log.failure('The sweep', error);
      }
      await this.applySettings();
      if (this.sweeper) this.scheduleSweep();
    };
    this.sweeper = setTimeout(() => void sweep(), SWEEP_MS);
  }
}

export function isSteerable({ source, session, pane }: Located): boolean {
  if (source.steering?.(session.localId)) return true;
  return !source.channel?.(session.localId) && !!pane && !!session.typesMidTurn;
}

function controlOf({ adapter, source, session, pane }: Located): LocalSession['control'] {
  if (session.embedded || session.uncontrolled) return 'none';
  if (source.channel?.(session.localId)) return 'native';
  if (pane && adapter.typing) return 'tmux';
  return adapter.launching ? 'takeover' : 'none';
}
