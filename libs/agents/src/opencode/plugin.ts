/**
 * The source of a plugin for OpenCode's terminal interface, the only part that knows which session is
 * on screen. It keeps a note (see `notes.ts`), and takes orders (see `orders.ts`) on a private socket.
 */
export function pluginSource(notesFolder: string): string {
  return `// Written by "agentmesh hooks install", and removed by "agentmesh hooks remove".
import { chmodSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';

const FOLDER = ${JSON.stringify(notesFolder)};
// No event announces a change of screen.
const LOOK_MS = 250;
const TURN_START_MS = 5000;
const CALL_LAG_MS = 5000;
const EVENTS = [
  'session.status', 'permission.asked', 'permission.replied',
  'question.asked', 'question.replied', 'question.rejected',
];

function removeStaleSockets() {
  for (const name of readdirSync(FOLDER).filter((each) => each.endsWith('.sock'))) {
    try {
      process.kill(Number.parseInt(name, 10), 0);
    } catch {
      rmSync(join(FOLDER, name), { force: true });
    }
  }
}

async function tui(api) {
  const { session: state } = api.state;
  const notePath = join(FOLDER, process.pid + '.json');
  const socketPath = join(FOLDER, process.pid + '.sock');
  const active = new Set();
  let shown, written, socket, asked;
  let startingUntil = 0;

  const rootOf = (id) => (state.get(id)?.parentID ? rootOf(state.get(id).parentID) : id);
  const isBusy = (id) => (state.status(id)?.type ?? 'idle') !== 'idle';

  function requestOf(root) {
    const family = [root, ...[...active].filter((id) => rootOf(id) === root)];
    const [permission] = family.flatMap((id) => state.permission(id));
    if (!permission) return family.flatMap((id) => state.question(id))[0];
    const { messageID, callID } = permission.tool ?? {};
    const call = messageID && api.state.part(messageID).find((part) => part.callID === callID);
    const input = call?.state.status === 'running' ? call.state.input : undefined;
    if (asked?.id !== permission.id) asked = { id: permission.id, at: Date.now() };
    // A request can come before the call that it is about, and until then cannot be shown whole.
    if (permission.tool && !input && Date.now() - asked.at < CALL_LAG_MS) return undefined;
    return { ...permission, input };
  }

  function look() {
    const { name, params } = api.route.current;
    if (name === 'home') shown = undefined;
    if (name === 'session' && state.get(params.sessionID)) shown = rootOf(params.sessionID);
    const isWorking = shown && (isBusy(shown) || Date.now() < startingUntil);
    // An interrupted turn leaves its request behind.
    const request = isWorking ? requestOf(shown) : undefined;
    return {
      sessionId: shown ?? 'home-' + process.pid,
      cwd: (shown && state.get(shown)?.directory) || process.cwd(),
      status: request ? 'waiting' : isWorking ? 'busy' : 'idle',
      offScreen: [...active].filter((id) => id !== shown && rootOf(id) === id && isBusy(id)),
      request,
      socket,
    };
  }

  const startedAt = Date.now();
  function keepNote() {
    try {
      const note = look();
      const text = JSON.stringify(note);
      if (text === written) return;
      const content = JSON.stringify({ ...note, startedAt, updatedAt: Date.now() });
      writeFileSync(notePath + '.new', content, { mode: 0o600 });
      renameSync(notePath + '.new', notePath);
      written = text;
    } catch {
      // OpenCode must go on whatever happens here, and the next look tries again.
    }
  }

  async function send(sessionID, text) {
    // Left out, these would be the defaults, and a session in plan mode would start to write.
    const last = state.messages(sessionID).findLast(({ role }) => role === 'user');
    const { agent, model } = state.get(sessionID);
    const chosen = last?.model ?? (model && { ...model, modelID: model.id });
    startingUntil = Date.now() + TURN_START_MS;
    keepNote();
    return api.client.session.promptAsync({
      sessionID,
      agent: last?.agent ?? agent,
      model: chosen && { providerID: chosen.providerID, modelID: chosen.modelID },
      variant: chosen?.variant,
      parts: [{ type: 'text', text }],
    });
  }

  // The order came from an outdated note, and the next one must not.
  function decline() {
    written = undefined;
    keepNote();
    return { isDeclined: true };
  }

  function obey({ kind, sessionId, text, requestId: requestID, answers }) {
    const { status, request } = look();
    if (sessionId !== shown) return decline();
    if (kind === 'interrupt') return api.client.session.abort({ sessionID: shown });
    if (kind === 'send') return status === 'idle' ? send(shown, text) : decline();
    if (!request || request.id !== requestID) return decline();
    if (request.questions)
      return kind === 'answer'
        ? api.client.question.reply({ requestID, answers })
        : api.client.question.reject({ requestID });
    return api.client.permission.reply({ requestID, reply: kind === 'approve' ? 'once' : 'reject' });
  }

  const server = createServer((connection) => {
    let line = '';
    connection.setEncoding('utf8').on('error', () => {});
    connection.on('data', async (data) => {
      line += data;
      if (!data.endsWith('\\n')) return;
      try {
        const { error, isDeclined } = await obey(JSON.parse(line));
        connection.end(JSON.stringify({ error: error && JSON.stringify(error), isDeclined }));
      } catch (error) {
        connection.end(JSON.stringify({ error: String(error?.message ?? error) }));
      }
    });
  });

  mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
  chmodSync(FOLDER, 0o700);
  removeStaleSockets();
  rmSync(socketPath, { force: true });
  await new Promise((resolve) => {
    server.on('error', resolve).listen(socketPath, () => {
      chmodSync(socketPath, 0o600);
      socket = socketPath;
      resolve();
    });
  });
  server.unref();

  for (const type of EVENTS)
    api.event.on(type, ({ properties: { sessionID, status } }) => {
      if (status?.type === 'idle') active.delete(sessionID);
      else active.add(sessionID);
      if (sessionID === shown) startingUntil = 0;
      setTimeout(keepNote);
    });
  const timer = setInterval(keepNote, LOOK_MS).unref();
  api.lifecycle.onDispose(() => {
    clearInterval(timer);
    server.close();
    for (const path of [notePath, socketPath]) rmSync(path, { force: true });
  });
  keepNote();
}

export default { id: 'agentmesh', tui };
`;
}
