import { join } from 'node:path';
import { NOTES_FOLDER } from '../registry.js';
import { agentFolder, storeFolder } from './folders.js';

/** Pi has no flag that names a session, so the extension adds one. */
export const NAME_FLAG = 'agentmesh-name';

export function extension(): string {
  return `// Tells agentmesh which session this process runs. \`agentmesh hooks install\` overwrites it.
import { mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const store = ${JSON.stringify(storeFolder())};
const path = join(${JSON.stringify(join(agentFolder(), NOTES_FOLDER))}, process.pid + '.json');

function isInStore(file) {
  try {
    return realpathSync(dirname(dirname(file))) === realpathSync(store);
  } catch {
    return false;
  }
}

function note({ sessionManager, cwd }, status, firstPrompt) {
  // A session that agentmesh cannot read is one that it could neither steer nor resume.
  if (!isInStore(sessionManager.getSessionFile())) return rmSync(path, { force: true });
  const content = JSON.stringify({
    sessionId: sessionManager.getSessionId(),
    cwd,
    startedAt: Math.round(performance.timeOrigin),
    status,
    // The script of a compiled Pi exists only inside it.
    command: process.versions.bun ? ['pi'] : process.argv.slice(0, 2),
    args: process.argv.slice(2),
    firstPrompt,
  });
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path + '.new', content, { mode: 0o600 });
  renameSync(path + '.new', path);
}

export default function (pi) {
  pi.registerFlag('${NAME_FLAG}', { type: 'string', description: 'Name the session' });
  pi.on('session_start', ({ reason }, context) => {
    const name = pi.getFlag('${NAME_FLAG}');
    if (name && reason === 'startup') pi.setSessionName(name);
    note(context, context.isIdle() ? 'idle' : 'busy');
  });
  pi.on('agent_start', (_, context) => note(context, 'busy'));
  pi.on('message_end', ({ message }, context) => {
    if (message.role !== 'user') return;
    const entries = context.sessionManager.getEntries();
    if (!entries.some((entry) => entry.message?.role === 'assistant'))
      note(context, 'busy', message.content);
  });
  pi.on('agent_end', (_, context) => note(context, 'idle'));
}
`;
}
