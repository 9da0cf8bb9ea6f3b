import { join } from 'node:path';
import type { AgentAdapter, Environment } from '../../contract/index.js';
import { installedScript } from '../../shared/installing/hooks.js';
import { storageAt } from '../../shared/sessions/storage.js';
import { archive } from './archive.js';
import { consulting } from './consulting.js';
import { piExtensions } from './extensions.js';
import { agentFolder, pidFilesFolder, storeFolder } from './folders.js';
import type { ExtensionSettings } from './installed/extension.js';
import { piKeys } from './keys.js';
import { launching, NAME_FLAG } from './launching.js';
import { pastes, promptBox } from './screen.js';
import { sessions } from './sessions.js';

const extensionSettings = (env: Environment): ExtensionSettings => ({
  storeFolder: storeFolder(env),
  pidFilesFolder: pidFilesFolder(env),
  nameFlag: NAME_FLAG,
});

export const pi = (env: Environment): AgentAdapter => ({
  name: 'pi',
  storage: storageAt(agentFolder(env), env, ['PI_CODING_AGENT_DIR']),
  // `@path` attaches a file only on Pi's command line.
  promptRules: { commandPrefixes: '/!' },
  sessions: (listener) => sessions(env, listener),
  extensions: piExtensions(() => agentFolder(env)),
  archive: archive(storeFolder(env)),
  typing: { pastes, promptBox, keys: () => piKeys(agentFolder(env)) },
  launching,
  consulting,
  hooks: {
    path: () => join(agentFolder(env), 'extensions', 'agentmesh.js'),
    neededIn: () => agentFolder(env),
    content: () => installedScript('pi-extension.js', extensionSettings(env)),
  },
});
