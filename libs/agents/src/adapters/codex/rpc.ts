import { once } from 'node:events';
import { connect } from 'node:net';
import {
  JSONRPCClient,
  type JSONRPCError,
  type JSONRPCRequest,
  type JSONRPCResponse,
} from 'json-rpc-2.0';
import WebSocket from 'ws';
import { VERSION } from '#protocol';

export interface Incoming extends Pick<JSONRPCRequest, 'id' | 'method'> {
  readonly params?: Record<string, unknown>;
}

/** `refusal` has the daemon's own words, if it answered that it will not do what was asked. */
export type RpcError = Error & { refusal?: string };

export interface Rpc {
  call<Result>(method: string, params: object): Promise<Result>;
  respond(request: Incoming, result: object): void;
  close(): void;
}

const TIMEOUT_MS = 5000;

/**
 * Connects to the daemon, which speaks JSON-RPC over a WebSocket on its Unix socket. Its requests go
 * to `receive` and not to a JSON-RPC server, because another client may be the one that responds.
 */
export async function openRpc(
  path: string,
  receive: (message: Incoming) => void,
  closed: () => void,
): Promise<Rpc> {
  const socket = new WebSocket('ws://localhost/', {
    createConnection: () => connect(path),
    perMessageDeflate: false,
    handshakeTimeout: TIMEOUT_MS,
  });
  const send = (message: object): void => socket.send(JSON.stringify(message));
  const client = new JSONRPCClient(send);
  await once(socket, 'open');
  socket.on('error', () => {});
  socket.on('close', () => {
    client.rejectAllPendingRequests('The connection closed');
    closed();
  });
  socket.on('message', (data: Buffer) => {
    try {
      const message = JSON.parse(data.toString()) as Incoming | JSONRPCResponse;
      if ('method' in message) receive(message);
      else client.receive(message);
    } catch {
      socket.terminate();
    }
  });
  const rpc: Rpc = {
    call: async (method, params) =>
      client
        .timeout(TIMEOUT_MS)
        .request(method, params)
        .then(undefined, ({ code, message }: JSONRPCError) => {
          // The client gives its own errors, a timeout or a closed connection, the code 0.
          if (!code) throw new Error(`Codex's daemon did not answer ${method}.`);
          throw Object.assign(new Error(`Codex's daemon: ${message}`), { refusal: message });
        }),
    respond: ({ id }, result) => send({ id, result }),
    close: () => socket.terminate(),
  };
  await rpc.call('initialize', {
    clientInfo: { name: 'agentmesh', title: null, version: VERSION },
    capabilities: { experimentalApi: true },
  });
  client.notify('initialized', undefined);
  return rpc;
}
