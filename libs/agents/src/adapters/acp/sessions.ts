import { basename, join } from 'node:path';
import { phrase } from '#phrases';
import type {
  AgentSession,
  Channel,
  Controls,
  Launch,
  OpenRequest,
  SessionListener,
  SessionSource,
  Transcript,
  WorkerAccess,
} from '../../contract/index.js';
import { JsonlStore } from '../../shared/jsonl/jsonl-store.js';
import { sessionFieldsFrom } from '../../shared/jsonl/summary.js';
import { acpControls } from './controls.js';
import { appendTo, logFormat, type LogRecord } from './log.js';
import type { AcpWorker } from './worker.js';

/** This source has the workers that this host-agent started, and the logs of those and of earlier ones. */
export class AcpSessions implements SessionSource {
  private readonly store: JsonlStore<LogRecord>;
  private readonly workers = new Map<string, AcpWorker>();

  constructor(
    private readonly folder: string,
    private readonly listener: SessionListener,
    private readonly authMethod?: () => string | undefined,
  ) {
    this.store = new JsonlStore(
      { folder, depth: 0, name: /^([\w.-]{1,128})\.jsonl$/ },
      logFormat,
      listener,
    );
  }

  async start(): Promise<{ complete: Promise<void> }> {
    await this.sweep();
    return { complete: this.store.caughtUp() };
  }

  async sweep(): Promise<void> {
    this.store.check();
  }

  async open({ localId, name }: { localId: string; name?: string }, launch: Launch): Promise<void> {
    // The SDK costs memory, which a host with no ACP worker should not pay.
    const { AcpWorker } = await import('./worker.js');
    const path = join(this.folder, `${localId}.jsonl`);
    const write = (record: LogRecord): void => {
      try {
        appendTo(path, record);
        this.store.notice(path);
      } catch (error) {
        this.listener.failed(error);
      }
    };
    const worker = new AcpWorker(launch, {
      said: (said) => write({ said: { ...said, at: Date.now() } }),
      noted: write,
      changed: () => this.listener.changed(localId),
    });
    this.workers.set(localId, worker);
    void worker.ended.then(() => this.workers.delete(localId));
    await worker.open(this.authMethod?.());
    write({ format: 1, cwd: launch.cwd, name, sessionId: worker.sessionId });
    await this.store.caughtUp();
    this.listener.changed(localId);
  }

  get(localId: string): AgentSession | undefined {
    const summary = this.store.get(localId)?.summary;
    const worker = this.channel(localId);
    if (!summary?.cwd || (!worker && !summary.spokeAt)) return undefined;
    const status = worker?.status ?? 'ended';
    return {
      ...sessionFieldsFrom(summary, status),
      localId,
      status,
      cwd: summary.cwd,
      name: summary.title ?? basename(summary.cwd),
      updatedAt: summary.spokeAt ?? worker!.process!.startedAt,
      model: worker?.offers.settings.model?.current,
      process: worker?.process,
      embedded: false,
      uncontrolled: worker ? undefined : phrase('cannot-resume'),
    };
  }

  /** This process is its workers' only client, so what it knows is never outdated. */
  async recheck(): Promise<void> {}

  transcript(localId: string): Transcript | undefined {
    return this.store.transcript(localId);
  }

  channel(localId: string): (Channel & AcpWorker) | undefined {
    const worker = this.workers.get(localId);
    return worker?.process && worker;
  }

  controls(localId: string, access: WorkerAccess): Controls | undefined {
    const worker = this.channel(localId);
    return worker && acpControls(worker, access);
  }

  request(localId: string): OpenRequest | undefined {
    return this.channel(localId)?.request;
  }

  async stop(): Promise<void> {
    await Promise.all([...this.workers.values()].map((worker) => worker.exit()));
    this.store.stop();
  }
}
