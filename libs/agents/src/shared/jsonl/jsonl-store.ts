import { existsSync, statSync, type Stats } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate as yieldToEventLoop, setTimeout as delay } from 'node:timers/promises';
import type { SessionListener, Transcript } from '../../contract/index.js';
import { TreeWatch } from '../watching/tree-watch.js';
import { JsonlTranscript, type JsonlFormat } from './jsonl-transcript.js';
import { summarize, type Known, type Summary } from './summary.js';

/** A layout says where an agent keeps its transcripts. */
export interface Layout {
  readonly folder: string;
  /** This many folders lie between that one and a transcript. */
  readonly depth: number;
  /** Matches a transcript's file name. Its first group is the session's id. */
  readonly name: RegExp;
  /** An agent needs this when its file names or records do not tell these. */
  identify?(path: string): { localId?: string; cwd?: string };
  /** Of a session's files, the one for which this sorts last is read, or else the newest. */
  generationOf?(path: string): string;
}

/** A backlog of files may block the host-agent's event loop for this long at a time. */
const SLICE_MS = 5;
/** A backlog that will take a second or more lets the live sessions be reported first. */
const LONG_BACKLOG = { files: 3000, givesWayMs: 500 };
/** An agent writes a new transcript's first line within this time. */
const FIRST_LINE_MS = 60_000;

/** The store has one agent's transcripts, live or ended, and keeps the summary of each current. */
export class JsonlStore<Shape extends object> {
  private readonly files: TreeWatch;
  /** A session has two files if its project was copied or moved. */
  private readonly paths = new Map<string, Set<string>>();
  private readonly summaries = new Map<string, { path: string; summary: Summary; stamp: string }>();
  private readonly identities = new Map<string, { localId?: string; cwd?: string }>();
  /** These new files were still too short to tell whose they are. */
  private readonly unidentified = new Set<string>();
  private readonly stale = new Set<string>();
  /** The next read of these does not build on the last. */
  private readonly afresh = new Set<string>();
  private live = new Set<string>();
  private catchingUp?: Promise<void>;

  constructor(
    private readonly layout: Layout,
    private readonly format: JsonlFormat<Shape>,
    private readonly listener: SessionListener,
  ) {
    this.files = new TreeWatch(
      layout.folder,
      layout.depth,
      (path) => this.notice(path),
      listener.failed,
    );
  }

  /** The live sessions' files are looked at, since macOS reports no write to a file that stays open. */
  check(live: Iterable<string> = []): void {
    const before = this.live;
    this.live = new Set(live);
    this.files.check();
    // A live session's summary reaches further back than an ended one's.
    for (const localId of this.live)
      if (before.has(localId)) this.recheck(localId);
      else this.readAfresh(localId);
    for (const path of this.unidentified) this.notice(path);
  }

  /** Resolves when every file seen so far has been read. */
  async caughtUp(): Promise<void> {
    await this.catchingUp;
  }

  /** A session that is asked for is read at once, ahead of the backlog. */
  get(localId: string): { path: string; summary: Summary } | undefined {
    if (this.stale.has(localId)) this.guarded(() => this.read(localId));
    return this.summaries.get(localId);
  }

  transcript(localId: string): Transcript | undefined {
    const path = this.get(localId)?.path;
    return path === undefined ? undefined : new JsonlTranscript(path, this.format);
  }

  /** Reads the file now, without waiting to be told that it changed. */
  recheck(localId: string): void {
    const known = this.summaries.get(localId);
    if (!known) return;
    this.guarded(() => {
      if (stampOf(statSync(known.path, { throwIfNoEntry: false })) === known.stamp) return;
      // The file may have been empty when it was first seen, and so not have told whose it is.
      this.identify(known.path);
      this.read(localId);
    });
  }

  stop(): void {
    this.files.stop();
    this.stale.clear();
  }

  notice(path: string): void {
    const name = this.layout.name.exec(basename(path));
    if (name) this.identify(path);
    const localId = this.identities.get(path)?.localId ?? name?.[1];
    if (name && !localId && isNew(path)) this.unidentified.add(path);
    else this.unidentified.delete(path);
    if (!localId) return;
    this.paths.set(localId, (this.paths.get(localId) ?? new Set<string>()).add(path));
    this.stale.add(localId);
    // A session that is already known is being worked on, so it goes ahead of the backlog.
    if (this.summaries.has(localId)) this.listener.changed(localId);
    this.catchingUp ??= this.catchUp();
  }

  protected summarize(path: string, previous: Summary | undefined, known: Known): Summary {
    return summarize(this.format, path, previous, known);
  }

  protected readAfresh(localId: string): void {
    const known = this.summaries.get(localId);
    if (!known) return;
    this.identify(known.path);
    this.afresh.add(localId);
    this.stale.add(localId);
    this.catchingUp ??= this.catchUp();
  }

  private identify(path: string): void {
    if (this.layout.identify && !this.identities.get(path)?.localId && existsSync(path))
      this.guarded(() => this.identities.set(path, this.layout.identify!(path)));
  }

  private async catchUp(): Promise<void> {
    await Promise.resolve();
    if (this.stale.size > LONG_BACKLOG.files) await delay(LONG_BACKLOG.givesWayMs);
    while (this.stale.size > 0) {
      await yieldToEventLoop();
      const deadline = performance.now() + SLICE_MS;
      for (const localId of this.stale) {
        this.guarded(() => this.read(localId));
        if (performance.now() > deadline) break;
      }
    }
    this.catchingUp = undefined;
  }

  private read(localId: string): void {
    this.stale.delete(localId);
    const previous = this.afresh.delete(localId) ? undefined : this.summaries.get(localId);
    const [newest] = [...(this.paths.get(localId) ?? [])]
      .map((path) => ({ path, stat: statSync(path, { throwIfNoEntry: false }) }))
      .filter(({ stat }) => stat?.isFile())
      .map((file) => ({ ...file, generation: this.layout.generationOf?.(file.path) ?? '' }))
      .sort(
        (a, b) => b.generation.localeCompare(a.generation) || b.stat!.mtimeMs - a.stat!.mtimeMs,
      );
    if (newest) {
      const { path, stat } = newest;
      const known = { cwd: this.identities.get(path)?.cwd, isLive: this.live.has(localId) };
      const summary = this.summarize(path, previous?.summary, known);
      this.summaries.set(localId, { path, summary, stamp: stampOf(stat) });
    } else {
      this.summaries.delete(localId);
      this.paths.delete(localId);
    }
    this.listener.changed(localId);
  }

  /** One unreadable file must not hide the others. */
  private guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.listener.failed(error);
    }
  }
}

function isNew(path: string): boolean {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < FIRST_LINE_MS;
}

function stampOf(stat: Stats | undefined): string {
  return `${stat?.size} ${stat?.ctimeMs}`;
}
