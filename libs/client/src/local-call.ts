import { connect } from 'node:net';
import type { Home } from '#config';

/** This is the limit of macOS, which is shorter than that of Linux. */
export const SOCKET_PATH_BYTES = 103;

/** A call is one line of JSON to this account's own host-agent. */
export type LocalCall =
  /** An agent's hook has run, and prints the response. */
  | { agent: string; payload: unknown }
  /** The response is `true` if any of these processes is a worker. */
  | { ancestors: string[] }
  /** The response is `true` if the host-agent has a link to its hub. */
  | { isConnected: true }
  /** The response comes once the hub has been told of the settings as they now are. */
  | { settingsChanged: true };

/** Gives an empty response, at once, if no host-agent is running. */
export function callHostAgent(home: Home, call: LocalCall): Promise<string> {
  const path = home.host('socket');
  if (Buffer.byteLength(path) > SOCKET_PATH_BYTES) return Promise.resolve('');
  return new Promise((resolve) => {
    let response = '';
    const socket = connect(path, () => socket.write(`${JSON.stringify(call)}\n`));
    socket.setEncoding('utf8').on('data', (text: string) => (response += text));
    socket.on('error', () => (response = '')).on('close', () => resolve(response));
  });
}
