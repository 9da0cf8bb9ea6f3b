import { randomUUID } from 'node:crypto';
import QuickLRU from 'quick-lru';
import type { Status } from '#protocol';
import type { Channel, SessionListener, Steer } from '../../contract/index.js';
import type { Incoming, Rpc, RpcError } from './rpc.js';

interface ThreadStatus {
  type: string;
  activeFlags?: string[];
}

/** The daemon puts a request to all of a thread's clients, and the first response settles it. */
export interface Approval extends Incoming {
  readonly key: string;
  verdict?: 'accepted' | 'refused';
}

const APPROVAL = /^item\/(commandExecution|fileChange)\/requestApproval$/;
/** The daemon has no code for these refusals, which say that the turn to steer is not running. */
const NOT_STEERABLE = /no active turn|expected active turn|cannot steer/;

export function textInput(text: string): object {
  return { type: 'text', text, text_elements: [] };
}

/** This client of the daemon that Codex's terminals share joins a thread only while that waits. */
export class Daemon {
  private readonly statuses = new Map<string, Status>();
  /** This holds the latest announcement of each thread's status. */
  private readonly announcements = new QuickLRU<string, Incoming>({ maxSize: 1000 });
  private approvals: Approval[] = [];
  private opening?: Promise<Rpc>;
  private rpc?: Rpc;

  constructor(
    private readonly socket: string,
    private readonly listener: SessionListener,
  ) {}

  /** Returns nothing for a thread that the daemon has not been seen to run. */
  statusOf(threadId: string): Status | undefined {
    return this.statuses.get(threadId);
  }

  async call<Result>(method: string, params: object): Promise<Result> {
    return (await this.connected()).call<Result>(method, params);
  }

  async refresh(threadId: string): Promise<void> {
    const announced = this.announcements.get(threadId);
    const { thread } = await this.call<{ thread: { status: ThreadStatus } }>('thread/read', {
      threadId,
    });
    // A change that was announced meanwhile may be newer than this reply.
    if (this.announcements.get(threadId) === announced) this.setStatus(threadId, thread.status);
  }

  approvalOf(threadId: string): Approval | undefined {
    return this.approvals.find(({ params }) => params?.threadId === threadId);
  }

  settle(approval: Approval, isAllowed: boolean): void {
    // `cancel` ends the turn, as "No" does at the desk.
    this.rpc?.respond(approval, { decision: isAllowed ? 'accept' : 'cancel' });
    approval.verdict = this.rpc && (isAllowed ? 'accepted' : 'refused');
  }

  channel(threadId: string): Channel {
    return {
      send: async (text) => {
        await this.call('turn/start', { threadId, input: [textInput(text)] });
      },
      interrupt: async () =>
        this.call('turn/interrupt', { threadId, turnId: await this.lastTurnOf(threadId) }),
    };
  }

  steering(threadId: string): Steer {
    return async (text) => {
      const expectedTurnId = await this.lastTurnOf(threadId);
      if (!expectedTurnId) return 'declined';
      try {
        await this.call('turn/steer', { threadId, expectedTurnId, input: [textInput(text)] });
        return undefined;
      } catch (error) {
        if (NOT_STEERABLE.test((error as RpcError).refusal ?? '')) return 'declined';
        throw error;
      }
    };
  }

  stop(): void {
    this.rpc?.close();
  }

  private async lastTurnOf(threadId: string): Promise<string | undefined> {
    const { data } = await this.call<{ data: { id: string }[] }>('thread/turns/list', {
      threadId,
      limit: 1,
    });
    return data[0]?.id;
  }

  private connected(): Promise<Rpc> {
    this.opening ??= import('./rpc.js')
      .then(
        async ({ openRpc }) =>
          (this.rpc = await openRpc(
            this.socket,
            (message) => this.receive(message),
            () => this.forget(),
          )),
      )
      .catch((error: unknown) => {
        this.forget();
        throw error;
      });
    return this.opening;
  }

  private receive(message: Incoming): void {
    const { method, params = {} } = message;
    const threadId = String(params.threadId);
    if (method === 'thread/status/changed') {
      this.announcements.set(threadId, message);
      return this.setStatus(threadId, params.status as ThreadStatus);
    }
    if (method === 'serverRequest/resolved')
      this.approvals = this.approvals.filter(({ id }) => id !== params.requestId);
    else if (APPROVAL.test(method) && !this.approvals.some(({ id }) => id === message.id))
      this.approvals.push({ ...message, key: randomUUID() });
    else return;
    this.listener.changed(threadId);
  }

  private setStatus(threadId: string, { type, activeFlags = [] }: ThreadStatus): void {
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
