import type { AgentAdapter } from '../../contract/index.js';
import { mcpCommands } from '../../shared/installing/mcp-commands.js';
import { shortPastes } from '../../shared/typing/pastes.js';
import { codexArchive } from './archive.js';
import { codexConsulting } from './consulting.js';
import { codexExtensions } from './extensions.js';
import { codexLaunching } from './launching.js';
import { promptBox } from './screen.js';
import { CodexSessions } from './sessions.js';
import { codexFolder } from './settings.js';

/** This follows Codex as observed in version 0.177.4. */
export const codex: AgentAdapter = {
  name: 'codex',
  promptRules: { commandPrefixes: '!/?' },
  sessions: (listener) => new CodexSessions(codexFolder(), listener),
  typing: {
    // A paste that is the path of an image attaches it.
    pastes: (text) =>
      shortPastes(text).flatMap((piece) => piece.split(/(?<=\.)(?=png|jpe?g|gif|webp)/i)),
    promptBox,
    interruptKey: '\x1b',
  },
  archive: codexArchive,
  mcp: mcpCommands([]),
  launching: codexLaunching,
  consulting: codexConsulting,
  extensions: codexExtensions,
};
