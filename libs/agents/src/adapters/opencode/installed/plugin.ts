// OpenCode's terminal interface loads this plugin, since no other part knows which session is on
// screen. It keeps a pid file, and takes commands on a private socket. It is bundled on its own and
// copied into OpenCode's folder, so it may import only Node's modules, types, its neighbours,
// `own-start` and `command-socket`.
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { serveCommands, type Reply } from '../../../shared/installing/command-socket.js';
import { ownStart } from '../../../shared/installing/own-start.js';
import type { PidFile } from '../pid-file.js';
import type { Ability, PluginCommand } from '../plugin-commands.js';
import { compact, listCommands, runCommand } from './commands.js';
import type { OpenCodeApi } from './opencode-api.js';
import { prompt } from './prompts.js';
import { Steering } from './steering.js';
import { Switches } from './switches.js';
import { findSelection } from './terminal-selection.js';

export interface PluginSettings {
  /** This is only its name, since one plugin serves workers that have different data folders. */
  readonly pidFilesFolder: string;
}

/** `installedScript` puts this above the code. */
declare const SETTINGS: PluginSettings;

const DATA_HOME = process.env.XDG_DATA_HOME || join(homedir(), '.local/share');
const FOLDER = join(DATA_HOME, 'opencode', SETTINGS.pidFilesFolder);
/** No event announces a change of screen, so the plugin polls. */
const POLL_MS = 250;
const TURN_START_MS = 5000;
const CALL_LAG_MS = 5000;
const EVENTS = `session.status permission.asked permission.replied
  question.asked question.replied question.rejected`.split(/\s+/);

async function tui(api: OpenCodeApi): Promise<void> {
  const { session: state } = api.state;
  const pidFilePath = join(FOLDER, `${process.pid}.json`);
  const start = { procStart: ownStart(), startedAt: Date.now() };
  const active = new Set<string>();
  let shown: string | undefined;
  let written: string | undefined;
  let switches: Switches | undefined;
  let asked: { id: string; at: number } | undefined;
  let startingUntil = 0;

  const isBusy = (id: string): boolean => (state.status(id)?.type ?? 'idle') !== 'idle';
  const steering = new Steering(api, isBusy);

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
      socket: socket?.path,
      abilities: [
        'steer',
        'commands',
        ...(switches ? ['switch' as const] : []),
      ] satisfies Ability[],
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

  function send(sessionID: string, text: string): Promise<Reply> {
    startingUntil = Date.now() + TURN_START_MS;
    updatePidFile();
    return prompt(api, sessionID, text);
  }

  /** The command came from an outdated pid file, and the next one must not. */
  function decline(): Reply {
    written = undefined;
    updatePidFile();
    return { isDeclined: true };
  }

  function execute(command: PluginCommand & { sessionId: string }): Reply | Promise<Reply> {
    const { status, request } = readState();
    const { sessionId: sessionID } = command;
    if (sessionID !== shown) return decline();
    const isIdle = status === 'idle';
    switch (command.kind) {
      case 'interrupt':
        return api.client.session.abort({ sessionID });
      case 'send':
        return isIdle ? send(sessionID, command.text) : decline();
      case 'steer':
        return isBusy(sessionID) ? steering.steer(sessionID, command.text) : decline();
      case 'list-commands':
        return listCommands(api);
      case 'run':
        return isIdle ? runCommand(api, sessionID, command) : decline();
      case 'compact':
        return isIdle ? compact(api, sessionID) : decline();
      case 'list-agents':
        return switches?.listAgents(sessionID) ?? decline();
      case 'list-models':
        return switches?.listModels(sessionID) ?? decline();
      case 'switch':
        return isIdle && switches ? switches.switchTo(sessionID, command) : decline();
      default:
        return request && request.id === command.requestId ? respond(request, command) : decline();
    }
  }

  function respond(
    request: NonNullable<PidFile['request']>,
    { kind, requestId: requestID, answers }: Extract<PluginCommand, { requestId: string }>,
  ): Promise<Reply> {
    if ('questions' in request)
      return kind === 'answer'
        ? api.client.question.reply({ requestID, answers })
        : api.client.question.reject({ requestID });
    return api.client.permission.reply({
      requestID,
      reply: kind === 'approve' ? 'once' : 'reject',
    });
  }

  const socket = await serveCommands<PluginCommand>(FOLDER, execute);
  // Everything else works in a version that keeps its selection out of reach.
  await findSelection(api, (selection) => (switches = new Switches(api, selection))).catch(
    () => {},
  );

  for (const type of EVENTS)
    api.event.on(type, ({ properties: { sessionID, status } }) => {
      if (status?.type === 'idle') active.delete(sessionID);
      else active.add(sessionID);
      if (sessionID === shown) startingUntil = 0;
      setTimeout(updatePidFile);
    });
  const timer = setInterval(() => {
    updatePidFile();
    steering.settle();
  }, POLL_MS).unref();
  api.lifecycle.onDispose(() => {
    clearInterval(timer);
    socket?.close();
    rmSync(pidFilePath, { force: true });
  });
  updatePidFile();
}

export default { id: 'agentmesh', tui };
