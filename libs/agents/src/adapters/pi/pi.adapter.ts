import { join } from 'node:path';
import type { AgentAdapter } from '../../contract/index.js';
import { installedScript } from '../../shared/installing/hooks.js';
import { archive } from './archive.js';
import { consulting } from './consulting.js';
import { piExtensions } from './extensions.js';
import { agentFolder, pidFilesFolder, storeFolder } from './folders.js';
import type { ExtensionSettings } from './installed/extension.js';
import { launching, NAME_FLAG } from './launching.js';
import { pastes, promptBox } from './screen.js';
import { sessions } from './sessions.js';

const extensionSettings = (): ExtensionSettings => ({
  storeFolder: storeFolder(),
  pidFilesFolder: pidFilesFolder(),
  nameFlag: NAME_FLAG,
});

export const pi: AgentAdapter = {
  name: 'pi',
  // `@path` attaches a file only on Pi's command line.
  promptRules: { commandPrefixes: '/!' },
  sessions,
  extensions: piExtensions(agentFolder),
  archive,
  typing: { pastes, promptBox, interruptKey: '\x1b' },
  launching,
  consulting,
  hooks: {
    path: () => join(agentFolder(), 'extensions', 'agentmesh.js'),
    neededIn: agentFolder,
    content: () => installedScript('pi-extension.js', extensionSettings()),
  },
};
