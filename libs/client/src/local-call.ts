import { connect } from 'node:net';
import type { Home } from '#config';

/** The shortest limit among Linux and macOS. */
export const SOCKET_PATH_BYTES = 103;

/** One line of JSON to this account's own host-agent. */
export type LocalCall =
  /** A run of an agent's hook; the answer is what the hook prints. */
  | { agent: string; payload: unknown }
  /** The answer is `true` if any of these processes is a worker. */
  | { ancestors: string[] }
  /** The answer is `true` if the host-agent has a link to its hub. */
  | { isConnected: true }
  /** The answer comes once the hub has been told of the settings as they now are. */
  | { settingsChanged: true };

/** Gives an empty answer, at once, if no host-agent is running. */
export function callHostAgent(home: Home, call: LocalCall): Promise<string> {
  const path = home.host('socket');
  if (Buffer.byteLength(path) > SOCKET_PATH_BYTES) return Promise.resolve('');
  return new Promise((resolve) => {
    let answer = '';
    const socket = connect(path, () => socket.write(`${JSON.stringify(call)}\n`));
    socket.setEncoding('utf8').on('data', (text: string) => (answer += text));
    socket.on('error', () => (answer = '')).on('close', () => resolve(answer));
  });
}
