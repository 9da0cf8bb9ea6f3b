import { homedir } from 'node:os';
import { join } from 'node:path';
import type { AgentAdapter, Environment } from '../../contract/index.js';
import { mcpCommands } from '../../shared/installing/mcp-commands.js';
import { storageAt } from '../../shared/sessions/storage.js';
import { claudeArchive } from './archive.js';
import { claudeConsulting } from './consulting.js';
import { claudeExtensions } from './extensions.js';
import { claudeLaunching } from './launching.js';
import { claudeStatusLine } from './quotas.js';
import { ClaudeSessions } from './sessions.js';
import { claudeTyping } from './typing.js';

function configFolder(env: Environment): string {
  return env.CLAUDE_CONFIG_DIR || join(homedir(), '.claude');
}

/** This follows Claude Code as observed in versions 2.1.150 and 2.1.358. */
export const claude = (env: Environment): AgentAdapter => ({
  name: 'claude',
  exactRequests: ['command', 'edits', 'tool'],
  storage: storageAt(configFolder(env), env, ['CLAUDE_CONFIG_DIR']),
  promptRules: {
    commandPrefixes: '!/&',
    commandWords: ['exit', 'quit', ':q', ':q!', ':wq', ':wq!'],
    mentions: 'exact',
  },
  sessions: (listener) => new ClaudeSessions(configFolder(env), listener),
  archive: claudeArchive(() => configFolder(env)),
  mcp: mcpCommands(['--scope', 'user']),
  typing: claudeTyping(configFolder(env)),
  launching: claudeLaunching,
  consulting: claudeConsulting,
  extensions: claudeExtensions(() => configFolder(env)),
  hooks: {
    path: () => join(configFolder(env), 'settings.json'),
    lists: [['hooks', 'PermissionRequest']],
    statusLine: claudeStatusLine,
    // The dialog stays usable while the hook waits, so it may wait as long as the dialog does.
    entry: (command) => ({ hooks: [{ type: 'command', command, timeout: 86_400 }] }),
  },
});
