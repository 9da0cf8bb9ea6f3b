import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Readable, Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import {
  client,
  methods,
  ndJsonStream,
  type ClientConnection,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
} from '@agentclientprotocol/sdk';
import { Refusal } from '#phrases';
import { processes, type ProcessInfo } from '#processes';
import { LIMITS, type Status } from '#protocol';
import { clip, snippet } from '#text';
import type { Channel, Launch, OpenRequest } from '../../contract/index.js';
import type { ParsedMessage } from '../../shared/jsonl/jsonl-transcript.js';
import { usageIn } from './archive.js';
import { describeFailure, openSession } from './handshake.js';
import type { LogRecord } from './log.js';
import { Offers, type Category } from './offers.js';
import { detailOf, errorText, noteOf, Recorder, writesOf } from './recorder.js';

const READY_TIMEOUT_MS = 40_000;
const SWITCH_TIMEOUT_MS = 10_000;
const KILL_AFTER_MS = 3000;
const CANCELLED: RequestPermissionResponse = { outcome: { outcome: 'cancelled' } };

interface Events {
  readonly said: (said: ParsedMessage) => void;
  readonly noted: (record: LogRecord) => void;
  readonly changed: () => void;
}

/** This is one agent process with one session, of which the host-agent is the only client. */
export class AcpWorker implements Channel {
  /** The process is known from when its session is ready until it ends. */
  process?: ProcessInfo;
  /** This is the agent's own id for the session. */
  sessionId = '';
  readonly offers: Offers;
  readonly ended: Promise<void>;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly connection: ClientConnection;
  private readonly recorder: Recorder;
  /** Parallel calls can each ask, so the open requests are kept oldest first. */
  private readonly asking = new Map<OpenRequest, (response: RequestPermissionResponse) => void>();

  private isWorking = false;
  private isStopping = false;
  private errors = '';

  constructor(
    private readonly launch: Launch,
    private readonly events: Events,
  ) {
    const { file, args, cwd, env } = launch;
    this.recorder = new Recorder(events.said);
    this.offers = new Offers(events.changed);
    // A group of its own, since a launcher script may not pass a signal on to the agent.
    this.child = spawn(file, args, { cwd, env, detached: true });
    this.child.stdin.on('error', () => {});
    this.child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => (this.errors = (this.errors + text).slice(-400)));
    this.connection = client()
      .onNotification(methods.client.session.update, ({ params: { update } }) => {
        const note = noteOf(update);
        if (note) events.noted(note);
        else if (!this.offers.take(update)) this.recorder.take(update);
      })
      .onRequest(methods.client.session.requestPermission, ({ params }) => this.ask(params))
      .connect(
        ndJsonStream(
          Writable.toWeb(this.child.stdin),
          Readable.toWeb(this.child.stdout) as ReadableStream,
        ),
      );
    this.ended = once(this.child, 'exit')
      .catch((error: Error) => (this.errors = error.message))
      .then(() => this.finish());
  }

  get status(): Status {
    return this.request ? 'waiting' : this.isWorking ? 'busy' : 'idle';
  }

  get request(): OpenRequest | undefined {
    return this.asking.keys().next().value;
  }

  async open(authMethod?: string): Promise<void> {
    const timer = setTimeout(
      () => this.connection.close(new Error('It did not answer in ACP.')),
      READY_TIMEOUT_MS,
    );
    try {
      const session = await openSession(this.connection, this.launch.cwd, authMethod);
      this.sessionId = session.sessionId;
      this.offers.open(session);
      this.process = (await processes.inspect([this.child.pid!])).get(this.child.pid!);
    } catch (error) {
      await this.exit();
      if (error instanceof Refusal) throw error;
      throw new Refusal('start-failed', {
        output: snippet(`${(error as Error).message} ${this.errors}`, 400),
      });
    } finally {
      clearTimeout(timer);
    }
  }

  send(text: string): void {
    this.isWorking = true;
    this.recorder.say({ role: 'user', text });
    void this.connection.agent
      .request(methods.agent.session.prompt, {
        sessionId: this.sessionId,
        prompt: [{ type: 'text', text }],
      })
      .then(
        (response) => {
          const [usage, { stopReason }] = [usageIn(response), response];
          if (usage) this.events.noted({ spent: { at: Date.now(), usage } });
          this.endTurn(
            stopReason === 'end_turn' ? undefined : `Stopped: ${stopReason}`,
            !['end_turn', 'cancelled'].includes(stopReason),
          );
        },
        (error: Error) =>
          this.endTurn(this.isStopping ? 'Ended' : describeFailure(error), !this.isStopping),
      );
  }

  /** Resolves once the agent has answered that this value is in force. */
  async select(category: Category, value: string): Promise<void> {
    const timeout = delay(SWITCH_TIMEOUT_MS, undefined, { ref: false });
    await Promise.race([this.askFor(category, value), timeout]).catch((error: Error) => {
      throw new Refusal('command-refused', { output: snippet(errorText(error)) });
    });
    if (this.offers.settings[category]?.current !== value) throw new Refusal('switch-unseen');
  }

  async interrupt(): Promise<void> {
    await this.connection.agent.notify(methods.agent.session.cancel, { sessionId: this.sessionId });
    this.dropRequests();
  }

  async exit(): Promise<void> {
    this.isStopping = true;
    this.child.stdin.destroy();
    this.signal('SIGTERM');
    await Promise.race([this.ended, delay(KILL_AFTER_MS, undefined, { ref: false })]);
    this.signal('SIGKILL');
    await this.ended;
  }

  private async askFor(category: Category, value: string): Promise<void> {
    const [{ agent }, { sessionId, offers }] = [this.connection, this];
    const configId = offers.settings[category]?.configId;
    const { setConfigOption, setMode } = methods.agent.session;
    if (configId === undefined) {
      await agent.request(setMode, { sessionId, modeId: value });
      return offers.setMode(value);
    }
    const { configOptions } = await agent.request(setConfigOption, { sessionId, configId, value });
    offers.configure(configOptions);
  }

  private ask({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const call = this.recorder.asked(toolCall);
    const detail = detailOf(call);
    // Never an "always" option, which would decide later requests too.
    const [allow, reject] = ['allow_once', 'reject_once'].map((wanted) =>
      options.find(({ kind }) => kind === wanted),
    );
    let verdict: ReturnType<OpenRequest['verdict']>;
    return new Promise((resolve) => {
      const open: OpenRequest = {
        request: {
          id: randomUUID(),
          kind: 'permission',
          tool: call.kind ?? undefined,
          detail: clip(detail, LIMITS.requestChars - 1),
          partial: detail.length >= LIMITS.requestChars || !allow || undefined,
        },
        writes: writesOf(call),
        readyAt: 0,
        verdict: () => verdict,
        respond: ({ kind }) => {
          const option = kind === 'approve' ? allow : reject;
          verdict = kind === 'approve' ? 'accepted' : 'refused';
          this.asking.delete(open);
          resolve(
            option ? { outcome: { outcome: 'selected', optionId: option.optionId } } : CANCELLED,
          );
          this.events.changed();
        },
      };
      this.asking.set(open, resolve);
      this.events.changed();
    });
  }

  private endTurn(text: string | undefined, isFailure: boolean): void {
    if (text)
      this.recorder.say({
        role: 'system',
        text,
        ...(isFailure ? { failed: true } : { interrupted: true }),
      });
    this.recorder.endTurn();
    this.isWorking = false;
    this.dropRequests();
  }

  private dropRequests(): void {
    for (const resolve of this.asking.values()) resolve(CANCELLED);
    this.asking.clear();
    this.events.changed();
  }

  private finish(): void {
    this.process = undefined;
    this.signal('SIGTERM');
    this.connection.close(new Error(`The agent exited. ${this.errors}`.trim()));
    this.events.changed();
  }

  private signal(name: NodeJS.Signals): void {
    try {
      if (this.child.pid) process.kill(-this.child.pid, name);
    } catch {
      // The whole group has gone already.
    }
  }
}
