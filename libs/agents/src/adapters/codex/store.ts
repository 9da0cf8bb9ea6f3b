import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { SessionListener } from '../../contract/index.js';
import { JsonlStore } from '../../shared/jsonl/jsonl-store.js';
import type { Summary } from '../../shared/jsonl/summary.js';
import { TreeWatch } from '../../shared/watching/tree-watch.js';
import { isCompressed, unpackAhead } from './compressed.js';
import { ARCHIVED, generationOf, headerOf, ROLLOUT_NAME, SESSIONS } from './rollout-files.js';
import { rolloutFormat, type RolloutRecord } from './rollouts.js';
import { ThreadNames } from './thread-names.js';

/** A long history of compressed rollouts goes on being read after the host has reported the rest. */
const UNPACKING_WAIT_MS = 3000;

/** This has Codex's threads, archived and compressed ones too, under their names. */
export class RolloutStore extends JsonlStore<RolloutRecord> {
  private readonly archived: TreeWatch;
  private readonly names: ThreadNames;
  private readonly oneAtATime = pLimit(1);
  private hasStarted = false;

  /** A subagent has a rollout like any thread's. Each is added to `subagents`, with its parent. */
  constructor(
    root: string,
    subagents: Map<string, string | undefined>,
    private readonly events: SessionListener,
  ) {
    const identify = (path: string): { localId?: string; cwd?: string } => {
      const { id, cwd, isSubagent, parent } = headerOf(path);
      if (id && isSubagent) subagents.set(id, parent);
      return { localId: id, cwd };
    };
    const folder = join(root, SESSIONS);
    super({ folder, depth: 3, name: ROLLOUT_NAME, identify, generationOf }, rolloutFormat, events);
    this.archived = new TreeWatch(
      join(root, ARCHIVED),
      0,
      (path) => this.notice(path),
      events.failed,
    );
    // A thread that has not been read yet gets its name when it is.
    this.names = new ThreadNames(join(root, 'session_index.jsonl'), (localId) => {
      if (this.hasStarted) events.changed(localId);
    });
  }

  override check(live?: Iterable<string>): void {
    try {
      this.names.check();
    } catch (error) {
      this.events.failed(error);
    }
    this.hasStarted = true;
    super.check(live);
    this.archived.check();
  }

  override async caughtUp(): Promise<void> {
    const unpacked = this.oneAtATime(() => {});
    await Promise.race([unpacked, delay(UNPACKING_WAIT_MS, undefined, { ref: false })]);
    await super.caughtUp();
  }

  override get(localId: string): { path: string; summary: Summary } | undefined {
    const [found, title] = [super.get(localId), this.names.of(localId)];
    return found && title ? { ...found, summary: { ...found.summary, title } } : found;
  }

  override notice(path: string): void {
    if (!isCompressed(path) || !ROLLOUT_NAME.test(basename(path)) || !existsSync(path))
      return super.notice(path);
    this.oneAtATime(async () => {
      await unpackAhead(path);
      super.notice(path);
      // It is read now, while the unpacked copy is at hand.
      this.get(headerOf(path).id ?? '');
    }).catch((cause: NodeJS.ErrnoException) => {
      if (existsSync(path))
        this.events.failed(new Error(`Cannot read ${path}: ${cause.message}`, { cause }));
    });
  }

  override stop(): void {
    super.stop();
    this.archived.stop();
    this.oneAtATime.clearQueue();
  }
}
