import { randomUUID } from 'node:crypto';
import QuickLRU from 'quick-lru';
import type { Status } from '#protocol';
import type { Channel, SessionListener } from '../adapter.js';
import type { Incoming, Rpc } from './rpc.js';

interface ThreadStatus {
  type: string;
  activeFlags?: string[];
}

/** A request that the daemon has put to all of a thread's clients. The first answer settles it. */
export interface Approval extends Incoming {
  readonly key: string;
  verdict?: 'accepted' | 'refused';
}

const APPROVAL = /^item\/(commandExecution|fileChange)\/requestApproval$/;

/** A second client of the daemon that Codex's terminals share. It joins a thread only while that waits. */
export class Daemon {
  private readonly statuses = new Map<string, Status>();
  /** The latest of each thread's. */
  private readonly announcements = new QuickLRU<string, Incoming>({ maxSize: 1000 });
  private approvals: Approval[] = [];
  private opening?: Promise<Rpc>;
  private rpc?: Rpc;

  constructor(
    private readonly socket: string,
    private readonly listener: SessionListener,
  ) {}

  /** Nothing for a thread that the daemon has not been seen to run. */
  statusOf(threadId: string): Status | undefined {
    return this.statuses.get(threadId);
  }

  async refresh(threadId: string): Promise<void> {
    const announced = this.announcements.get(threadId);
    const { thread } = await (
      await this.connected()
    ).call<{ thread: { status: ThreadStatus } }>('thread/read', { threadId });
    // A change that was announced meanwhile may be newer than this answer.
    if (this.announcements.get(threadId) === announced) this.note(threadId, thread.status);
  }

  approvalOf(threadId: string): Approval | undefined {
    return this.approvals.find(({ params }) => params?.threadId === threadId);
  }

  settle(approval: Approval, isAllowed: boolean): void {
    // `cancel` ends the turn, as "No" does at the desk.
    this.rpc?.answer(approval.id, { decision: isAllowed ? 'accept' : 'cancel' });
    approval.verdict = this.rpc && (isAllowed ? 'accepted' : 'refused');
  }

  channel(threadId: string): Channel {
    return {
      send: async (text) => {
        await (
          await this.connected()
        ).call('turn/start', { threadId, input: [{ type: 'text', text, text_elements: [] }] });
      },
      interrupt: async () => {
        const rpc = await this.connected();
        const { data } = await rpc.call<{ data: { id: string }[] }>('thread/turns/list', {
          threadId,
          limit: 1,
        });
        await rpc.call('turn/interrupt', { threadId, turnId: data[0]?.id });
      },
    };
  }

  stop(): void {
    this.rpc?.close();
  }

  private connected(): Promise<Rpc> {
    this.opening ??= import('./rpc.js')
      .then(
        async ({ Rpc }) =>
          (this.rpc = await Rpc.open(
            this.socket,
            (message) => this.hear(message),
            () => this.forget(),
          )),
      )
      .catch((error: unknown) => {
        this.forget();
        throw error;
      });
    return this.opening;
  }

  private hear(message: Incoming): void {
    const { method = '', params = {} } = message;
    const threadId = String(params.threadId);
    if (method === 'thread/status/changed') {
      this.announcements.set(threadId, message);
      return this.note(threadId, params.status as ThreadStatus);
    }
    if (method === 'serverRequest/resolved')
      this.approvals = this.approvals.filter(({ id }) => id !== params.requestId);
    else if (APPROVAL.test(method) && !this.approvals.some(({ id }) => id === message.id))
      this.approvals.push({ ...message, key: randomUUID() });
    else return;
    this.listener.changed(threadId);
  }

  private note(threadId: string, { type, activeFlags = [] }: ThreadStatus): void {
    const before = this.statuses.get(threadId);
    const status =
      type === 'notLoaded'
        ? undefined
        : type !== 'active'
          ? 'idle'
          : activeFlags.length > 0
            ? 'waiting'
            : 'busy';
    if (status === before) return;
    if (status) this.statuses.set(threadId, status);
    else this.statuses.delete(threadId);

    // Joining brings the open requests. Staying would keep the thread loaded after its terminal closes.
    if (status === 'waiting')
      this.rpc?.call('thread/resume', { threadId, excludeTurns: true }).catch(this.listener.failed);
    if (before === 'waiting') {
      this.approvals = this.approvals.filter(({ params }) => params?.threadId !== threadId);
      this.rpc?.call('thread/unsubscribe', { threadId }).catch(this.listener.failed);
    }
    this.listener.changed(threadId);
  }

  private forget(): void {
    const ids = [...this.statuses.keys()];
    this.opening = this.rpc = undefined;
    this.approvals = [];
    this.statuses.clear();
    for (const threadId of ids) this.listener.changed(threadId);
  }
}
