import { join } from 'node:path';
import { PLAIN_PROMPT_RULES } from '#prompts';
import type { AgentAdapter } from '../../contract/index.js';
import { installedScript } from '../../shared/installing/hooks.js';
import { PID_FILES_FOLDER } from '../../shared/workers/pid-files.js';
import { OpenCodeArchive } from './archive.js';
import { openCodeConsulting } from './consulting.js';
import { openCodeExtensions } from './extensions.js';
import type { PluginSettings } from './installed/plugin.js';
import { openCodeLaunching } from './launching.js';
import { configFolder, dataFolder, pidFilesFolder } from './paths.js';
import { OpenCodeSessions } from './sessions.js';

const pluginPath = (): string => join(configFolder(), `${PID_FILES_FOLDER}.js`);
const pluginSettings = (): PluginSettings => ({ pidFilesFolder: pidFilesFolder() });

/** This follows OpenCode as observed in version 1.19.5. Nothing is ever typed into its terminal. */
export const opencode: AgentAdapter = {
  name: 'opencode',
  promptRules: PLAIN_PROMPT_RULES,
  sessions: (listener) => new OpenCodeSessions(listener),
  archive: new OpenCodeArchive(),
  mcp: {
    path: () => join(configFolder(), 'opencode.json'),
    under: 'mcp',
    entry: (command) => ({ type: 'local', command }),
  },
  launching: openCodeLaunching,
  extensions: openCodeExtensions,
  consulting: openCodeConsulting,
  hooks: {
    path: () => join(configFolder(), 'tui.json'),
    neededIn: dataFolder,
    lists: [['plugin']],
    entry: () => [pluginPath(), {}],
    script: {
      path: pluginPath,
      content: () => installedScript('opencode-plugin.js', pluginSettings()),
    },
  },
};
