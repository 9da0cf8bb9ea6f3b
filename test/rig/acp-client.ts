import { createInterface } from 'node:readline';
import type { Daemon } from './daemon.js';

interface Incoming {
  id?: number;
  result?: Record<string, unknown>;
  error?: { message: string };
  params?: { update: { content: { text: string } } };
}

/** Feeds the bridge the JSON-RPC that cc-connect does, written out so that no SDK stands between. */
export class AcpClient {
  sessionId = '';
  private lastId = 0;
  private reply = '';
  private readonly answers = new Map<number, (answer: Incoming) => void>();

  constructor(readonly bridge: Daemon) {
    createInterface({ input: bridge.child.stdout! }).on('line', (line) => {
      const message = JSON.parse(line) as Incoming;
      if (message.id === undefined) this.reply += message.params?.update.content.text ?? '';
      else this.answers.get(message.id)?.(message);
    });
  }

  initialize(clientName = 'cc-connect'): Promise<Record<string, unknown>> {
    return this.request('initialize', {
      clientCapabilities: { fs: { readTextFile: false, writeTextFile: false }, terminal: false },
      clientInfo: { name: clientName, version: '1.0.0' },
      protocolVersion: 1,
    });
  }

  async open(clientName?: string, cwd = '/'): Promise<this> {
    await this.initialize(clientName);
    this.sessionId = (await this.request('session/new', { cwd, mcpServers: [] }))
      .sessionId as string;
    return this;
  }

  /** The whole reply. */
  async prompt(...parts: (string | object)[]): Promise<string> {
    this.reply = '';
    await this.request('session/prompt', {
      prompt: parts.map((text) => (typeof text === 'string' ? { text, type: 'text' } : text)),
      sessionId: this.sessionId,
    });
    return this.reply;
  }

  /** A message from this IM sender, with the header that cc-connect adds. */
  from(sender: string, text: string, platform = 'dingtalk'): Promise<string> {
    return this.prompt(
      `[cc-connect sender_id=${sender} sender_name="Some One" platform=${platform} chat_id=cid1]\n${text}`,
    );
  }

  cancel(): void {
    this.send({ method: 'session/cancel', params: { sessionId: this.sessionId } });
  }

  private request(method: string, params: object): Promise<Record<string, unknown>> {
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      this.answers.set(id, ({ result, error }) =>
        result ? resolve(result) : reject(new Error(error?.message)),
      );
      this.send({ id, method, params });
    });
  }

  private send(message: object): void {
    this.bridge.child.stdin!.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  }
}
