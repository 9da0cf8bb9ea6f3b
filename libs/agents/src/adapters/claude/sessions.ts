import { basename, join } from 'node:path';
import { snippet } from '#text';
import type { Screen } from '#tmux';
import type {
  AgentSession,
  HookCall,
  OpenRequest,
  SessionListener,
  SessionSource,
  Transcript,
  Wait,
} from '../../contract/index.js';
import { JsonlStore } from '../../shared/jsonl/jsonl-store.js';
import { JsonlTranscript } from '../../shared/jsonl/jsonl-transcript.js';
import { sessionFieldsFrom } from '../../shared/jsonl/summary.js';
import { PidFiles, waitIn } from '../../shared/workers/pid-files.js';
import type { ClaudeRecord } from './records.js';
import { ClaudeRequests } from './requests.js';
import { isAnswerDue, statusOf } from './status.js';
import { subagentFile } from './subagent-files.js';
import { TaskLists } from './task-lists.js';
import { filesOf } from './tool-calls.js';
import { claudeFormat, claudeLayout, subagentFormat } from './transcript-format.js';

/** Joins the registry, which knows the workers, with the transcripts, which know the work. */
export class ClaudeSessions implements SessionSource {
  private readonly registry: PidFiles;
  private readonly store: JsonlStore<ClaudeRecord>;
  private readonly requests: ClaudeRequests;
  private readonly tasks: TaskLists;
  private readonly endedAt = new Map<string, number>();
  /** These count as busy only for a time, whose end no file announces. */
  private readonly awaited = new Set<string>();
  /** A subagent that is followed is asked for again at each change. */
  private lastSubagent?: { key: string; path: string };

  constructor(
    root: string,
    private readonly listener: SessionListener,
  ) {
    this.tasks = new TaskLists(join(root, 'tasks'));
    this.store = new JsonlStore(claudeLayout(root), claudeFormat, listener);
    this.registry = new PidFiles(join(root, 'sessions'), {
      failed: listener.failed,
      changed: (localId) => {
        if (this.registry.worker(localId)) this.endedAt.delete(localId);
        else this.endedAt.set(localId, Date.now());
        this.tasks.forget(localId);
        this.requests.releaseStaleHooks(localId);
        listener.changed(localId);
      },
    });
    this.requests = new ClaudeRequests(root, this.registry, this.store, listener);
  }

  async start(): Promise<{ complete: Promise<void> }> {
    await this.sweep();
    return { complete: this.store.caughtUp() };
  }

  async sweep(): Promise<void> {
    this.store.check(this.registry.live);
    await this.registry.check();
    const awaited = [...this.awaited];
    this.awaited.clear();
    for (const localId of awaited) this.listener.changed(localId);
  }

  get(localId: string): AgentSession | undefined {
    const worker = this.registry.worker(localId);
    const entry = worker?.entry;
    const summary = this.store.get(localId)?.summary;
    const cwd = entry?.cwd ?? summary?.cwd;
    if (!cwd || (!entry && !summary?.spokeAt)) return undefined;

    const status = entry ? statusOf(entry, summary) : 'ended';
    if (entry && isAnswerDue(entry, summary)) this.awaited.add(localId);
    const changedAt = entry ? (entry.updatedAt ?? entry.startedAt) : this.endedAt.get(localId);
    // A worker that resumes a session starts in its own directory, wherever the last one had got to.
    const since = entry?.sessionSince ?? entry?.startedAt ?? 0;
    const hasMoved = entry && summary?.movedTo !== cwd && (summary?.spokeAt ?? 0) >= since;
    const fields = sessionFieldsFrom(summary, status);
    const background = (status === 'idle' && entry?.status === 'shell') || undefined;
    // A derived name, such as `api-ae`, says no more than the folder's.
    const given = entry?.nameSource === 'derived' ? undefined : entry?.name;
    return {
      ...fields,
      title: given ? snippet(given) : fields.title,
      todos: (entry && summary && this.tasks.of(localId, summary.cursor)) ?? fields.todos,
      background,
      awaitsCommand: summary?.backgroundTasks?.length ? background : undefined,
      localId,
      cwd,
      workingDirectory: hasMoved ? summary?.movedTo : undefined,
      status,
      name: snippet(given ?? summary?.title ?? basename(cwd)),
      updatedAt: Math.max(changedAt ?? 0, summary?.spokeAt ?? 0),
      process: worker?.process,
      embedded: !!entry && ((entry.entrypoint ?? 'cli') !== 'cli' || entry.kind === 'bg'),
      headless: (entry ?? summary)?.entrypoint?.startsWith('sdk') || undefined,
      hasRival: worker?.hasRival,
    };
  }

  async recheck(localId: string): Promise<void> {
    await this.registry.recheck(localId);
    this.store.recheck(localId);
  }

  transcript(localId: string, subagent?: string): Transcript | undefined {
    const own = this.store.get(localId)?.path;
    const path = own && subagent ? this.subagentPath(own, subagent) : own;
    return path === undefined
      ? undefined
      : new JsonlTranscript(path, subagent ? subagentFormat : claudeFormat);
  }

  request(localId: string, screen: Screen | undefined): OpenRequest | undefined {
    return this.requests.find(localId, screen);
  }

  waitOf(localId: string): Wait {
    return waitIn(this.registry.worker(localId)?.entry);
  }

  hook(call: HookCall): Promise<void> {
    return this.requests.hold(call);
  }

  lastOutputAt(localId: string): number {
    const path = this.store.get(localId)?.path;
    return Math.max(0, ...(path ? filesOf(path) : []).map(({ modifiedAt }) => modifiedAt));
  }

  stop(): void {
    this.registry.stop();
    this.store.stop();
  }

  private subagentPath(transcript: string, callId: string): string | undefined {
    const key = `${transcript} ${callId}`;
    if (this.lastSubagent?.key === key) return this.lastSubagent.path;
    const path = subagentFile(transcript, callId);
    if (path) this.lastSubagent = { key, path };
    return path;
  }
}
