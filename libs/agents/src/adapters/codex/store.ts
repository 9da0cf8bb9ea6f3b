import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setImmediate as yieldToEventLoop, setTimeout as delay } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { SessionListener } from '../../contract/index.js';
import { JsonlStore } from '../../shared/jsonl/jsonl-store.js';
import { LineFile } from '../../shared/jsonl/line-file.js';
import { openingOf } from '../../shared/jsonl/opening.js';
import type { Known, Summary } from '../../shared/jsonl/summary.js';
import { TreeWatch } from '../../shared/watching/tree-watch.js';
import { isAtHand, isCompressed, unpackedPaths } from './compressed.js';
import {
  ARCHIVED,
  generationOf,
  headerOf,
  lineageOf,
  openStart,
  ROLLOUT_NAME,
  SESSIONS,
} from './rollout-files.js';
import { rolloutFormat, type RolloutRecord } from './rollouts.js';
import { ThreadNames } from './thread-names.js';

/** A long history of compressed rollouts goes on being read after the host has reported the rest. */
const UNPACKING_WAIT_MS = 3000;

/** This has Codex's threads, archived and compressed ones too, under their names. */
export class RolloutStore extends JsonlStore<RolloutRecord> {
  private readonly archived: TreeWatch;
  private readonly names: ThreadNames;
  private readonly oneAtATime = pLimit(1);
  /** Only the start of each of these threads has been read, since the rollout beside it is still packed. */
  private readonly partlyRead = new Map<string, string>();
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
    // One that somebody has opened is unpacked, and costs little to finish.
    const unpacked = unpackedPaths();
    for (const [localId, path] of unpacked.length > 0 ? this.partlyRead : [])
      if (unpacked.includes(path) && this.partlyRead.delete(localId)) this.readAfresh(localId);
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
      await yieldToEventLoop();
      const { id = '' } = headerOf(path);
      super.notice(path);
      // It is read now, while its head is at hand.
      this.get(id);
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

  /** The end of a long compressed rollout is reached only by unpacking all, so it is listed by its start. */
  protected override summarize(path: string, previous: Summary | undefined, known: Known): Summary {
    if (!isCompressed(path)) return super.summarize(path, previous, known);
    const [lineage, { id = '' }] = [lineageOf(path), headerOf(path)];
    const packed = lineage.find((each) => !isAtHand(each.path));
    this.partlyRead.delete(id);
    if (!packed) return super.summarize(path, previous, known);
    this.partlyRead.set(id, packed.path);
    const first = lineage.at(-1)!.path;
    const opening = LineFile.read(first, (file) => openingOf(rolloutFormat, file), openStart);
    const spokeAt = Math.round(statSync(path).mtimeMs);
    return { ...opening, cwd: known.cwd ?? opening.cwd, spokeAt, openCalls: [], cursor: '' };
  }
}
