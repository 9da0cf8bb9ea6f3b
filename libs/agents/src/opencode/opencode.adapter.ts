import { join } from 'node:path';
import type { AgentAdapter } from '../adapter.js';
import { NOTES_FOLDER } from '../registry.js';
import { OpenCodeArchive } from './archive.js';
import { openCodeConsulting } from './consulting.js';
import { openCodeExtensions } from './extensions.js';
import { openCodeLaunching } from './launching.js';
import { configFolder, dataFolder, notesFolder, storePath } from './paths.js';
import { pluginSource } from './plugin.js';
import { OpenCodeSessions } from './sessions.js';
import { SqliteStore } from './store.js';

const pluginPath = (): string => join(configFolder(), `${NOTES_FOLDER}.js`);

/** A consult copies its history from the store that is being watched. */
let store: SqliteStore | undefined;

/** OpenCode, as observed in version 1.19.5. Nothing is ever typed into its terminal. */
export const opencode: AgentAdapter = {
  name: 'opencode',
  capabilities: ['read', 'send', 'interrupt', 'requests', 'consult', 'takeover', 'run', 'exit'],
  sessions: (listener) =>
    new OpenCodeSessions((own) => (store = new SqliteStore(storePath(), own)), listener),
  archive: new OpenCodeArchive(),
  mcp: {
    path: () => join(configFolder(), 'opencode.json'),
    under: 'mcp',
    entry: (command) => ({ type: 'local', command }),
  },
  launching: openCodeLaunching,
  extensions: openCodeExtensions,
  consulting: openCodeConsulting((localId) =>
    [...(store?.transcript(localId)?.remembered() ?? [])].reverse(),
  ),
  hooks: {
    path: () => join(configFolder(), 'tui.json'),
    neededIn: dataFolder,
    lists: [['plugin']],
    entry: () => [pluginPath(), {}],
    script: { path: pluginPath, content: () => pluginSource(notesFolder()) },
  },
};
