import { join } from 'node:path';
import type { AgentAdapter, Environment } from '../../contract/index.js';
import { mcpCommands } from '../../shared/installing/mcp-commands.js';
import { JsonlStore } from '../../shared/jsonl/jsonl-store.js';
import { DialogSessions } from '../../shared/sessions/dialogs.js';
import { storageAt } from '../../shared/sessions/storage.js';
import { flaggedDirectories, recordedDirectories } from '../../shared/typing/added-directories.js';
import { shortPastes } from '../../shared/typing/pastes.js';
import { claudeArchive } from '../claude/archive.js';
import { claudeFormat, claudeLayout } from '../claude/transcript-format.js';
import { geminiKeys } from '../gemini/keys.js';
import { qoderConsulting } from './consulting.js';
import { qoderExtensions } from './extensions.js';
import { qoderFolder } from './folder.js';
import { FLAGS, qoderLaunching } from './launching.js';
import { dialogOn, promptBox, statusOn } from './screen.js';
import { LoggedWorkers } from './workers.js';

/**
 * This follows Qoder CLI 1.1.112. Its logs, flags and sign-in screen are as observed. What it draws
 * and records once signed in is as its shipped code says.
 */
export const qodercli = (env: Environment): AgentAdapter => ({
  name: 'qodercli',
  storage: storageAt(qoderFolder(env), env, [
    'QODER_CONFIG_DIR',
    'QODER_CLI_HOME',
    'QODER_CONFIG_DIR_NAME',
  ]),
  promptRules: { commandPrefixes: '!/?', commandWords: ['exit', 'quit'], mentions: 'searched' },
  sessions: (listener) =>
    new DialogSessions(
      {
        store: (own) => new JsonlStore(claudeLayout(qoderFolder(env)), claudeFormat, own),
        workers: (own) => new LoggedWorkers(join(qoderFolder(env), 'logs'), own),
        command: /^(\S*node\S* (-\S+ )*)?(\S*\/)?qodercli(\.js)?( |$)/,
        statusOn,
        dialogOn,
        isRefusal: ({ failed, text }) => !!failed && text.startsWith("The user doesn't want to"),
      },
      listener,
    ),
  typing: {
    addedDirectories: ({ args, transcriptPath }) => [
      ...flaggedDirectories(args, FLAGS, '--add-dir'),
      ...(transcriptPath ? recordedDirectories(transcriptPath) : []),
    ],
    pastes: shortPastes,
    promptBox,
    keys: (startedAt) => geminiKeys(qoderFolder(env), startedAt),
    enterDelayMs: 150,
  },
  archive: claudeArchive(() => qoderFolder(env)),
  mcp: mcpCommands(['--scope', 'user']),
  launching: qoderLaunching,
  consulting: qoderConsulting,
  extensions: qoderExtensions,
});
