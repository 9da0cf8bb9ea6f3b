// Pi loads this extension, which tells agentmesh which session the process runs, and takes commands on
// a private socket. It is bundled on its own and copied into Pi's folder, so it may import only Node's
// modules, types, its neighbours, `own-start` and `command-socket`.
import { mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  serveCommands,
  type CommandSocket,
  type Reply,
} from '../../../shared/installing/command-socket.js';
import { ownStart } from '../../../shared/installing/own-start.js';
import type { ExtensionCommand } from '../extension-commands.js';
import { compacting } from './compacting.js';
import type { PiApi, PiContext } from './pi-api.js';
import { Steering } from './steering.js';

export interface ExtensionSettings {
  readonly storeFolder: string;
  readonly pidFilesFolder: string;
  readonly nameFlag: string;
}

/** `installedScript` puts this above the code. */
declare const SETTINGS: ExtensionSettings;

const path = join(SETTINGS.pidFilesFolder, `${process.pid}.json`);
let socket: CommandSocket | undefined;

function isInStore(file: string | undefined): boolean {
  try {
    return !!file && realpathSync(dirname(dirname(file))) === realpathSync(SETTINGS.storeFolder);
  } catch {
    return false;
  }
}

function writePidFile(
  { sessionManager, cwd }: PiContext,
  status: 'idle' | 'busy',
  firstPrompt?: unknown,
): void {
  // A session that agentmesh cannot read is one that it could neither steer nor resume.
  if (!isInStore(sessionManager.getSessionFile())) return rmSync(path, { force: true });
  const content = JSON.stringify({
    sessionId: sessionManager.getSessionId(),
    cwd,
    procStart: ownStart(),
    startedAt: Math.round(performance.timeOrigin),
    status,
    // The script of a compiled Pi exists only inside it.
    command: process.versions.bun ? ['pi'] : process.argv.slice(0, 2),
    args: process.argv.slice(2),
    firstPrompt,
    socket: socket?.path,
  });
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.new`, content, { mode: 0o600 });
  renameSync(`${path}.new`, path);
}

export default function extension(pi: PiApi): void {
  const steering = new Steering(pi);
  const compact = compacting(pi);

  function execute(
    command: ExtensionCommand & { sessionId: string },
    context: PiContext,
  ): Reply | Promise<Reply> {
    if (command.sessionId !== context.sessionManager.getSessionId()) return { isDeclined: true };
    if (command.kind === 'steer') return steering.steer(command.text, context);
    if (command.kind === 'compact') return compact(command.focus, context);
    const listed = pi.getCommands();
    return {
      data: listed.map(({ name, description, source }) => ({ name, about: description, source })),
    };
  }

  pi.registerFlag(SETTINGS.nameFlag, { type: 'string', description: 'Name the session' });
  pi.on('session_start', async ({ reason }, context) => {
    const name = pi.getFlag(SETTINGS.nameFlag);
    if (name && reason === 'startup') pi.setSessionName(name);
    if (isInStore(context.sessionManager.getSessionFile()))
      socket = await serveCommands<ExtensionCommand>(SETTINGS.pidFilesFolder, (command) =>
        execute(command, context),
      );
    writePidFile(context, context.isIdle() ? 'idle' : 'busy');
  });
  // Pi loads its extensions anew for each session, and the last one's context is then useless.
  pi.on('session_shutdown', () => {
    socket?.close();
    socket = undefined;
  });
  pi.on('agent_start', (_, context) => writePidFile(context, 'busy'));
  pi.on('message_end', ({ message }, context) => {
    if (message.role !== 'user') return;
    const entries = context.sessionManager.getEntries();
    if (!entries.some((entry) => entry.message?.role === 'assistant'))
      writePidFile(context, 'busy', message.content);
  });
  pi.on('agent_end', (_, context) => writePidFile(context, 'idle'));
}
