// Pi loads this extension, which tells agentmesh which session the process runs. It is bundled on its
// own and copied into Pi's folder, so it may import only Node's modules, types and `own-start`.
import { mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ownStart } from '../../../shared/installing/own-start.js';
import type { PiApi, PiContext } from './pi-api.js';

export interface ExtensionSettings {
  readonly storeFolder: string;
  readonly pidFilesFolder: string;
  readonly nameFlag: string;
}

/** `installedScript` puts this above the code. */
declare const SETTINGS: ExtensionSettings;

const path = join(SETTINGS.pidFilesFolder, `${process.pid}.json`);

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
  });
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.new`, content, { mode: 0o600 });
  renameSync(`${path}.new`, path);
}

export default function extension(pi: PiApi): void {
  pi.registerFlag(SETTINGS.nameFlag, { type: 'string', description: 'Name the session' });
  pi.on('session_start', ({ reason }, context) => {
    const name = pi.getFlag(SETTINGS.nameFlag);
    if (name && reason === 'startup') pi.setSessionName(name);
    writePidFile(context, context.isIdle() ? 'idle' : 'busy');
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
