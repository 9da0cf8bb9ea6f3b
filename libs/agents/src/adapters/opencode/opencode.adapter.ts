import { join } from 'node:path';
import { PLAIN_PROMPT_RULES } from '#prompts';
import type { AgentAdapter, Environment } from '../../contract/index.js';
import { installedScript } from '../../shared/installing/hooks.js';
import { storageAt } from '../../shared/sessions/storage.js';
import { PID_FILES_FOLDER } from '../../shared/workers/pid-files.js';
import { OpenCodeArchive } from './archive.js';
import { openCodeConsulting } from './consulting.js';
import { openCodeExtensions } from './extensions.js';
import type { PluginSettings } from './installed/plugin.js';
import { openCodeLaunching } from './launching.js';
import { configFolder, dataFolder, storePath } from './paths.js';
import { OpenCodeSessions } from './sessions.js';

const pluginPath = (env: Environment): string => join(configFolder(env), `${PID_FILES_FOLDER}.js`);
const PLUGIN_SETTINGS: PluginSettings = { pidFilesFolder: PID_FILES_FOLDER };

/** This follows OpenCode as observed in version 1.19.5. Nothing is ever typed into its terminal. */
export const opencode = (env: Environment): AgentAdapter => ({
  name: 'opencode',
  exactRequests: ['command', 'edits', 'tool'],
  storage: storageAt(storePath(env), env, ['XDG_DATA_HOME', 'XDG_CONFIG_HOME', 'OPENCODE_DB']),
  promptRules: PLAIN_PROMPT_RULES,
  sessions: (listener) => new OpenCodeSessions(env, listener),
  archive: new OpenCodeArchive(storePath(env)),
  mcp: {
    path: () => join(configFolder(env), 'opencode.json'),
    under: 'mcp',
    entry: (command) => ({ type: 'local', command }),
  },
  launching: openCodeLaunching,
  extensions: openCodeExtensions,
  consulting: openCodeConsulting,
  hooks: {
    path: () => join(configFolder(env), 'tui.json'),
    neededIn: () => dataFolder(env),
    lists: [['plugin']],
    entry: () => [pluginPath(env), {}],
    script: {
      path: () => pluginPath(env),
      content: () => installedScript('opencode-plugin.js', PLUGIN_SETTINGS),
    },
  },
});
