// OpenCode's terminal interface loads this plugin, since no other part knows which session is on
// screen. It keeps a pid file, and takes commands on a private socket. It is bundled on its own and
// copied into OpenCode's folder, so it may import only Node's modules, types and `own-start`.
import { chmodSync, mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { ownStart } from '../../../shared/installing/own-start.js';
import type { PidFile } from '../pid-file.js';
import type { PluginCommand } from '../plugin-commands.js';
import type { OpenCodeApi } from './opencode-api.js';

export interface PluginSettings {
  /** This is only its name, since one plugin serves workers that have different data folders. */
  readonly pidFilesFolder: string;
}

/** `installedScript` puts this above the code. */
declare const SETTINGS: PluginSettings;

interface Outcome {
  error?: unknown;
  isDeclined?: true;
}

const DATA_HOME = process.env.XDG_DATA_HOME || join(homedir(), '.local/share');
const FOLDER = join(DATA_HOME, 'opencode', SETTINGS.pidFilesFolder);
/** No event announces a change of screen, so the plugin polls. */
const POLL_MS = 250;
const TURN_START_MS = 5000;
const CALL_LAG_MS = 5000;
const EVENTS = `session.status permission.asked permission.replied
  question.asked question.replied question.rejected`.split(/\s+/);

function removeStaleSockets(): void {
  for (const name of readdirSync(FOLDER).filter((each) => each.endsWith('.sock'))) {
    try {
      process.kill(Number.parseInt(name, 10), 0);
    } catch {
      rmSync(join(FOLDER, name), { force: true });
    }
  }
}

async function tui(api: OpenCodeApi): Promise<void> {
  const { session: state } = api.state;
  const pidFilePath = join(FOLDER, `${process.pid}.json`);
  const socketPath = join(FOLDER, `${process.pid}.sock`);
  const start = { procStart: ownStart(), startedAt: Date.now() };
  const active = new Set<string>();
  let shown: string | undefined;
  let written: string | undefined;
  let socket: string | undefined;
  let asked: { id: string; at: number } | undefined;
  let startingUntil = 0;

  const isBusy = (id: string): boolean => (state.status(id)?.type ?? 'idle') !== 'idle';

  function rootOf(id: string): string {
    const parent = state.get(id)?.parentID;
    return parent ? rootOf(parent) : id;
  }

  function familyOf(root: string): string[] {
    return [root, ...[...active].filter((id) => rootOf(id) === root)];
  }

  function retryOf(root: string): PidFile['retry'] {
    const statuses = familyOf(root).map((id) => state.status(id));
    const { message = '', next } = statuses.find((status) => status?.type === 'retry') ?? {};
    return next ? { message, next } : undefined;
  }

  function requestOf(root: string): PidFile['request'] {
    const family = familyOf(root);
    const [permission] = family.flatMap((id) => state.permission(id));
    if (!permission) return family.flatMap((id) => state.question(id))[0];
    const { tool } = permission;
    const call = tool && api.state.part(tool.messageID).find((part) => part.callID === tool.callID);
    const input = call?.state?.status === 'running' ? call.state.input : undefined;
    if (asked?.id !== permission.id) asked = { id: permission.id, at: Date.now() };
    // A request can come before the call that it is about, and until then cannot be shown whole.
    if (tool && !input && Date.now() - asked.at < CALL_LAG_MS) return undefined;
    return { ...permission, input };
  }

  function readState(): PidFile & { cwd: string; status: 'waiting' | 'busy' | 'idle' } {
    const { name, params } = api.route.current;
    if (name === 'home') shown = undefined;
    if (name === 'session' && state.get(params.sessionID)) shown = rootOf(params.sessionID);
    // A subagent in the background works on after its parent's turn has ended.
    const isWorking = shown && (familyOf(shown).some(isBusy) || Date.now() < startingUntil);
    // An interrupted turn leaves its request behind.
    const request = shown && isWorking ? requestOf(shown) : undefined;
    return {
      sessionId: shown ?? `home-${process.pid}`,
      cwd: (shown && state.get(shown)?.directory) || process.cwd(),
      status: request ? 'waiting' : isWorking ? 'busy' : 'idle',
      offScreen: [...active].filter((id) => id !== shown && rootOf(id) === id && isBusy(id)),
      request,
      retry: shown ? retryOf(shown) : undefined,
      socket,
    };
  }

  function updatePidFile(): void {
    try {
      const present = readState();
      const text = JSON.stringify(present);
      if (text === written) return;
      const content = JSON.stringify({ ...present, ...start, updatedAt: Date.now() });
      writeFileSync(`${pidFilePath}.new`, content, { mode: 0o600 });
      renameSync(`${pidFilePath}.new`, pidFilePath);
      written = text;
    } catch {
      // OpenCode must go on whatever happens here, and the next poll tries again.
    }
  }

  function send(sessionID: string, text: string): Promise<Outcome> {
    // Left out, these would be the defaults, and a session in plan mode would start to write.
    const last = state.messages(sessionID).findLast(({ role }) => role === 'user');
    const { agent, model } = state.get(sessionID)!;
    const chosen = last?.model ?? (model && { ...model, modelID: model.id });
    startingUntil = Date.now() + TURN_START_MS;
    updatePidFile();
    return api.client.session.promptAsync({
      sessionID,
      agent: last?.agent ?? agent,
      model: chosen && { providerID: chosen.providerID, modelID: chosen.modelID },
      variant: chosen?.variant,
      parts: [{ type: 'text', text }],
    });
  }

  /** The command came from an outdated pid file, and the next one must not. */
  function decline(): Outcome {
    written = undefined;
    updatePidFile();
    return { isDeclined: true };
  }

  async function execute(line: string): Promise<Outcome> {
    const command = JSON.parse(line) as PluginCommand & { sessionId: string };
    const { status, request } = readState();
    if (command.sessionId !== shown) return decline();
    if (command.kind === 'interrupt') return api.client.session.abort({ sessionID: shown });
    if (command.kind === 'send') return status === 'idle' ? send(shown, command.text) : decline();
    const { kind, requestId: requestID, answers } = command;
    if (!request || request.id !== requestID) return decline();
    if ('questions' in request)
      return kind === 'answer'
        ? api.client.question.reply({ requestID, answers })
        : api.client.question.reject({ requestID });
    return api.client.permission.reply({
      requestID,
      reply: kind === 'approve' ? 'once' : 'reject',
    });
  }

  const server = createServer((connection) => {
    let line = '';
    connection.setEncoding('utf8').on('error', () => {});
    connection.on('data', (data: string) => {
      line += data;
      if (!data.endsWith('\n')) return;
      void execute(line)
        .then(({ error, isDeclined }) => ({ error: error && JSON.stringify(error), isDeclined }))
        .catch((error?: Error) => ({ error: String(error?.message ?? error) }))
        .then((outcome) => connection.end(JSON.stringify(outcome)));
    });
  });

  mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
  chmodSync(FOLDER, 0o700);
  removeStaleSockets();
  rmSync(socketPath, { force: true });
  await new Promise<unknown>((resolve) => {
    server.on('error', resolve).listen(socketPath, () => {
      chmodSync(socketPath, 0o600);
      resolve((socket = socketPath));
    });
  });
  server.unref();

  for (const type of EVENTS)
    api.event.on(type, ({ properties: { sessionID, status } }) => {
      if (status?.type === 'idle') active.delete(sessionID);
      else active.add(sessionID);
      if (sessionID === shown) startingUntil = 0;
      setTimeout(updatePidFile);
    });
  const timer = setInterval(updatePidFile, POLL_MS).unref();
  api.lifecycle.onDispose(() => {
    clearInterval(timer);
    server.close();
    for (const path of [pidFilePath, socketPath]) rmSync(path, { force: true });
  });
  updatePidFile();
}

export default { id: 'agentmesh', tui };
