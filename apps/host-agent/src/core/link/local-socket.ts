import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { createServer, type Server, type Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { SOCKET_PATH_BYTES, type LocalCall } from '#client';
import { workerId } from '#processes';
import { log } from '../log.js';
import { Watcher } from '../sessions/watcher.js';

/** Serves programs of the same account: agents' hooks, and the CLI. Nothing can be confirmed here. */
export async function serveLocally(
  path: string,
  watcher: Watcher,
  isConnected: () => boolean,
): Promise<Server | undefined> {
  if (Buffer.byteLength(path) > SOCKET_PATH_BYTES) {
    log.warn(
      `${path} is too long for a socket, so hooks will not work. Use a shorter AGENTMESH_HOME.`,
    );
    return undefined;
  }
  rmSync(path, { force: true });
  const server = createServer((socket) => {
    socket.on('error', () => {});
    createInterface({ input: socket })
      .on('error', () => {})
      .once(
        'line',
        (line) => void respond(socket, line, watcher, isConnected).catch(() => socket.end()),
      );
  });
  await once(server.listen(path), 'listening');
  return server;
}

async function respond(
  socket: Socket,
  line: string,
  watcher: Watcher,
  isConnected: () => boolean,
): Promise<void> {
  const call = JSON.parse(line) as LocalCall;
  const { inventory } = watcher;
  if ('settingsChanged' in call) return watcher.applySettings().then(() => void socket.end());
  if ('isConnected' in call) return void socket.end(String(isConnected()));
  if ('ancestors' in call) {
    const isBeneath = inventory
      .all()
      .some(({ session: { process } }) => process && call.ancestors.includes(workerId(process)));
    socket.end(String(isBeneath));
    return;
  }
  const ended = new AbortController();
  socket.on('close', () => ended.abort());
  // Only the source of the worker's own folder holds the hook. The others finish it at once, with nothing.
  const pending = new Set(
    inventory.sources.filter(
      ({ adapter, source }) => adapter.name === call.agent && 'hook' in source,
    ),
  );
  if (pending.size === 0) return void socket.end();
  const calls = [...pending].map(async (agent) => {
    const finish = (output = ''): void => {
      pending.delete(agent);
      if (!socket.writableEnded && (output || pending.size === 0)) socket.end(output);
    };
    await agent.source.hook!({ payload: call.payload, finish, ended: ended.signal });
  });
  await Promise.all(calls);
}
