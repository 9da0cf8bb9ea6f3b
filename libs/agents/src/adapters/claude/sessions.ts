import { randomUUID } from 'node:crypto';
import { basename, join } from 'node:path';
import { snippet } from '#text';
import type { Screen } from '#tmux';
import type {
  AgentSession,
  Controls,
  HookCall,
  OpenRequest,
  SessionListener,
  SessionSource,
  Transcript,
  Wait,
  WorkerAccess,
} from '../../contract/index.js';
import { JsonlStore } from '../../shared/jsonl/jsonl-store.js';
import { JsonlTranscript } from '../../shared/jsonl/jsonl-transcript.js';
import { sessionFieldsFrom } from '../../shared/jsonl/summary.js';
import { PidFiles, waitIn } from '../../shared/workers/pid-files.js';
import { askCatalogue, type Catalogue } from './catalogue.js';
import { claudeCommands, type Subject } from './commands.js';
import { claudeKeys } from './keys.js';
import { claudeModes } from './mode.js';
import { claudeModels } from './models.js';
import type { ClaudeRecord } from './records.js';
import { ClaudeRequests } from './requests.js';
import { isAnswerDue, statusOf } from './status.js';
import { subagentFile } from './subagent-files.js';
import { TaskLists } from './task-lists.js';
import { filesOf } from './tool-calls.js';
import { claudeFormat, claudeLayout, subagentFormat } from './transcript-format.js';

/** From this version on, text in the prompt keeps Enter from a dialog that opens over it. */
const GUARDS_DIALOGS = '2.1.358';

function isRecent(version = ''): boolean {
  return version.localeCompare(GUARDS_DIALOGS, 'en', { numeric: true }) >= 0;
}

/** Joins the registry, which knows the workers, with the transcripts, which know the work. */
export class ClaudeSessions implements SessionSource {
  private readonly registry: PidFiles;
  private readonly store: JsonlStore<ClaudeRecord>;
  private readonly requests: ClaudeRequests;
  private readonly tasks: TaskLists;
  private readonly endedAt = new Map<string, number>();
  /** These count as busy only for a time, whose end no file announces. */
  private readonly awaited = new Set<string>();
  /** These processes only answer a question of ours, and are no sessions. */
  private readonly asking = new Set<string>();
  /** A subagent that is followed is asked for again at each change. */
  private lastSubagent?: { key: string; path: string };

  constructor(
    private readonly root: string,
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
    if (!cwd || (!entry && !summary?.spokeAt) || this.asking.has(localId)) return undefined;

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
      typesMidTurn: !!entry && isRecent(entry.version),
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

  controls(localId: string, access: WorkerAccess): Controls | undefined {
    const [{ keyboard }, worker] = [access, this.registry.worker(localId)];
    if (!keyboard || !worker) return undefined;
    let catalogue: Promise<Catalogue> | undefined;
    const subject: Subject = {
      keyboard,
      catalogue: () => (catalogue ??= this.catalogueFor(access)),
      transcriptPath: () => {
        this.store.recheck(localId);
        return this.store.get(localId)?.path;
      },
      status: async () => {
        await this.registry.recheck(localId);
        const now = this.registry.worker(localId);
        if (now) return now.entry.status === 'busy' ? 'busy' : 'idle';
        const isSame = (id: string): boolean =>
          this.registry.worker(id)?.process.pid === worker.process.pid;
        return [...this.registry.live].some(isSame) ? 'cleared' : 'gone';
      },
    };
    const keys = claudeKeys(this.root);
    return {
      commands: claudeCommands(subject),
      models: claudeModels(subject, keys, this.get(localId)?.model),
      modes: claudeModes(keyboard, keys.cycleMode, isRecent(worker.entry.version)),
    };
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

  private async catalogueFor(access: WorkerAccess): Promise<Catalogue> {
    const id = randomUUID();
    this.asking.add(id);
    try {
      return await askCatalogue(access, id);
    } finally {
      await this.registry.recheck(id);
      this.asking.delete(id);
    }
  }

  private subagentPath(transcript: string, callId: string): string | undefined {
    const key = `${transcript} ${callId}`;
    if (this.lastSubagent?.key === key) return this.lastSubagent.path;
    const path = subagentFile(transcript, callId);
    if (path) this.lastSubagent = { key, path };
    return path;
  }
}
