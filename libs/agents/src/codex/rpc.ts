import { once } from 'node:events';
import { connect } from 'node:net';
import WebSocket from 'ws';
import { VERSION } from '#protocol';

export interface Incoming {
  /** Set on a request, which awaits `answer`. */
  readonly id?: number | string;
  readonly method?: string;
  readonly params?: Record<string, unknown>;
}

const TIMEOUT_MS = 5000;

/** JSON-RPC over a WebSocket on the daemon's Unix socket. */
export class Rpc {
  private readonly awaited = new Map<
    unknown,
    (answer: { result?: unknown; error?: { message: string } }) => void
  >();
  private lastId = 0;

  private constructor(private readonly socket: WebSocket) {}

  static async open(
    path: string,
    heard: (message: Incoming) => void,
    closed: () => void,
  ): Promise<Rpc> {
    const socket = new WebSocket('ws://localhost/', {
      createConnection: () => connect(path),
      perMessageDeflate: false,
      handshakeTimeout: TIMEOUT_MS,
    });
    const rpc = new Rpc(socket);
    await once(socket, 'open');
    socket.on('error', () => {}).on('close', closed);
    socket.on('message', (data: Buffer) => {
      try {
        const message = JSON.parse(data.toString()) as Incoming & { result?: unknown };
        if (message.method) heard(message);
        else rpc.awaited.get(message.id)?.(message);
      } catch {
        socket.terminate();
      }
    });
    await rpc.call('initialize', {
      clientInfo: { name: 'agentmesh', title: null, version: VERSION },
      capabilities: { experimentalApi: true },
    });
    socket.send(JSON.stringify({ method: 'initialized' }));
    return rpc;
  }

  call<Result>(method: string, params: object): Promise<Result> {
    const id = ++this.lastId;
    let timer: NodeJS.Timeout;
    return new Promise<Result>((resolve, reject) => {
      timer = setTimeout(
        () => reject(new Error(`Codex's daemon did not answer ${method}.`)),
        TIMEOUT_MS,
      ).unref();
      this.awaited.set(id, ({ result, error }) =>
        error ? reject(new Error(`Codex's daemon: ${error.message}`)) : resolve(result as Result),
      );
      this.socket.send(JSON.stringify({ id, method, params }));
    }).finally(() => {
      clearTimeout(timer);
      this.awaited.delete(id);
    });
  }

  answer(id: Incoming['id'], result: object): void {
    this.socket.send(JSON.stringify({ id, result }));
  }

  close(): void {
    this.socket.terminate();
  }
}
