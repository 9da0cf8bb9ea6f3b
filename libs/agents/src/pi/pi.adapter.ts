import { join } from 'node:path';
import type { AgentAdapter } from '../adapter.js';
import { archive } from './archive.js';
import { consulting } from './consulting.js';
import { piExtensions } from './extensions.js';
import { agentFolder } from './folders.js';
import { launching } from './launching.js';
import { extension } from './note-keeper.js';
import { asTyped, pastes, promptBox } from './screen.js';
import { sessions } from './sessions.js';

export const pi: AgentAdapter = {
  name: 'pi',
  capabilities: ['read', 'send', 'interrupt', 'terminal', 'exit', 'takeover', 'run', 'consult'],
  sessions,
  extensions: piExtensions(agentFolder),
  archive,
  typing: {
    asTyped,
    // `@path` attaches a file only on Pi's command line.
    attachments: () => [],
    pastes,
    promptBox,
    interruptKey: '\x1b',
  },
  launching,
  consulting,
  hooks: {
    path: () => join(agentFolder(), 'extensions', 'agentmesh.js'),
    neededIn: agentFolder,
    content: extension,
  },
};
