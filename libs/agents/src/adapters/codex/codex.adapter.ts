import type { AgentAdapter, Environment } from '../../contract/index.js';
import { mcpCommands } from '../../shared/installing/mcp-commands.js';
import { storageAt } from '../../shared/sessions/storage.js';
import { shortPastes } from '../../shared/typing/pastes.js';
import { codexArchive } from './archive.js';
import { codexConsulting } from './consulting.js';
import { codexExtensions } from './extensions.js';
import { codexKeys } from './keys.js';
import { codexLaunching } from './launching.js';
import { promptBox } from './screen.js';
import { CodexSessions } from './sessions.js';
import { codexFolder } from './settings.js';

/** This follows Codex as observed in version 0.177.4. */
export const codex = (env: Environment): AgentAdapter => ({
  name: 'codex',
  exactRequests: ['edits'],
  storage: storageAt(codexFolder(env), env, ['CODEX_HOME']),
  promptRules: { commandPrefixes: '!/?' },
  sessions: (listener) => new CodexSessions(codexFolder(env), listener),
  typing: {
    // A paste that is the path of an image attaches it.
    pastes: (text) =>
      shortPastes(text).flatMap((piece) => piece.split(/(?<=\.)(?=png|jpe?g|gif|webp)/i)),
    promptBox,
    keys: () => codexKeys(env),
  },
  archive: codexArchive(codexFolder(env)),
  mcp: mcpCommands([]),
  launching: codexLaunching,
  consulting: codexConsulting,
  extensions: codexExtensions,
});
