import { join } from 'node:path';
import { Capability } from '#protocol';
import { typeable } from '#text';
import type { AgentAdapter } from '../adapter.js';
import { flaggedDirectories, recordedDirectories } from '../added-directories.js';
import { claudeArchive } from '../claude/archive.js';
import { claudeFormat } from '../claude/transcript-format.js';
import { History } from '../jsonl/history.js';
import { mcpCommands } from '../mcp-registration.js';
import { geminiMentions } from '../mentions.js';
import { StoredSessions } from '../stored/stored-sessions.js';
import { shortPastes } from '../typed-text.js';
import { qoderConsulting } from './consulting.js';
import { qoderExtensions } from './extensions.js';
import { qoderFolder } from './folder.js';
import { FLAGS, qoderLaunching } from './launching.js';
import { dialogOn, promptBox, statusOn } from './screen.js';
import { LoggedWorkers } from './workers.js';

/** Subagents' files are named `agent-…` or lie a folder deeper. */
const TRANSCRIPT_NAME = /^(?!agent-)([\w-]{1,128})\.jsonl$/;

/**
 * Qoder CLI 1.1.112. Its logs, flags and sign-in screen are as observed. What it draws and records
 * once signed in is as its shipped code says.
 */
export const qodercli: AgentAdapter = {
  name: 'qodercli',
  capabilities: Capability.options,
  sessions: (listener) =>
    new StoredSessions(
      {
        store: (own) =>
          new History(
            { folder: join(qoderFolder(), 'projects'), depth: 1, name: TRANSCRIPT_NAME },
            claudeFormat,
            own,
          ),
        workers: (own) => new LoggedWorkers(join(qoderFolder(), 'logs'), own),
        command: /^(\S*node\S* (-\S+ )*)?(\S*\/)?qodercli(\.js)?( |$)/,
        statusOn,
        dialogOn,
        isRefusal: ({ failed, text }) => !!failed && text.startsWith("The user doesn't want to"),
      },
      listener,
    ),
  typing: {
    asTyped: (text) => typeable(text).replace(/^(?=[!/?]|(exit|quit)$)/i, '[chat] '),
    attachments: geminiMentions,
    searchesForMentions: true,
    addedDirectories: ({ args, transcriptPath }) => [
      ...flaggedDirectories(args, FLAGS, '--add-dir'),
      ...(transcriptPath ? recordedDirectories(transcriptPath) : []),
    ],
    pastes: shortPastes,
    promptBox,
    interruptKey: '\x1b',
    enterDelayMs: 150,
  },
  archive: claudeArchive(qoderFolder),
  mcp: mcpCommands(['--scope', 'user']),
  launching: qoderLaunching,
  consulting: qoderConsulting,
  extensions: qoderExtensions,
};
