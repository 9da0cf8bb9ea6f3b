import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { shellQuoted } from '#processes';
import type { AgentAdapter, Environment } from '../../contract/index.js';
import { mcpCommands } from '../../shared/installing/mcp-commands.js';
import { PARENT_START } from '../../shared/installing/own-start.js';
import { JsonlStore } from '../../shared/jsonl/jsonl-store.js';
import { storageAt } from '../../shared/sessions/storage.js';
import { shortPastes } from '../../shared/typing/pastes.js';
import { rejectionsIn } from '../../shared/typing/rejections.js';
import { PID_FILES_FOLDER, PidFiles } from '../../shared/workers/pid-files.js';
import { geminiArchive } from './archive.js';
import { chatFormat, chatLayout, idOfChat } from './chats.js';
import { geminiConsulting } from './consulting.js';
import { geminiDirectories } from './directories.js';
import { geminiExtensions } from './extensions.js';
import { geminiKeys } from './keys.js';
import { geminiLaunching } from './launching.js';
import { retryOn } from './retries.js';
import { dialogOn, promptBox, statusOn } from './screen.js';
import { GeminiSessions, RESUMING } from './sessions.js';

const folder = (env: Environment): string => join(env.GEMINI_CLI_HOME || homedir(), '.gemini');
const pidFilesFolder = (env: Environment): string => join(folder(env), PID_FILES_FOLDER);

/** This prints the hook's input, a JSON object, with one more member. */
const INPUT_WITH_START = `{ printf '{"procStart":"%s",' "${PARENT_START}"; tail -c +2; }`;

/** The hook saves its input under the agent's pid. Its `session_id` is at times not the chat's own. */
const HookInput = z
  .object({
    session_id: z.string(),
    transcript_path: z.string(),
    cwd: z.string(),
    timestamp: z.string(),
    procStart: z.string().optional(),
    /** Only the start of a session has this. */
    source: z.string().optional(),
    /** Only a notification has this, and each is of a call that needs a person. */
    message: z.string().optional(),
  })
  .transform(({ session_id, transcript_path, cwd, timestamp, procStart, source, message }) => ({
    sessionId: (existsSync(transcript_path) && idOfChat(transcript_path)) || session_id,
    cwd,
    procStart,
    startedAt: Date.parse(timestamp),
    ...(source === 'resume' && { status: RESUMING }),
    ...(message && {
      status: 'asked',
      waitingFor: message,
      statusUpdatedAt: Date.parse(timestamp),
    }),
  }));

/** This follows Gemini CLI as observed in version 0.72.0. */
export const gemini = (env: Environment): AgentAdapter => ({
  name: 'gemini',
  storage: storageAt(folder(env), env, ['GEMINI_CLI_HOME']),
  promptRules: { commandPrefixes: '!/?', commandWords: ['exit', 'quit'], mentions: 'searched' },
  sessions: (listener) =>
    new GeminiSessions(
      folder(env),
      {
        store: (own) => new JsonlStore(chatLayout(folder(env)), chatFormat, own),
        workers: (own) => new PidFiles(pidFilesFolder(env), own, (input) => HookInput.parse(input)),
        command: /^\S*node\S* (-\S+ )*\S*\/gemini(\.js)?( |$)/,
        statusOn,
        retryOn,
        dialogOn,
        isRefusal: ({ failed, text }) => !!failed && /cancelled/i.test(text),
      },
      listener,
    ),
  typing: {
    addedDirectories: geminiDirectories(() => folder(env)),
    // A paste that is a file's path would attach it. Gemini drops this character, but only after looking.
    pastes: (text) => shortPastes(text).map((piece) => `${piece}\x01`),
    promptBox,
    keys: (startedAt) => geminiKeys(folder(env), startedAt),
    rejectionSince: rejectionsIn('warning', /^Agent execution blocked:(.*)/s),
    enterDelayMs: 150,
  },
  archive: geminiArchive(() => folder(env)),
  mcp: mcpCommands(['--scope', 'user'], []),
  launching: geminiLaunching,
  consulting: geminiConsulting(() => folder(env)),
  extensions: geminiExtensions(() => folder(env)),
  hooks: {
    path: () => join(folder(env), 'settings.json'),
    neededIn: () => folder(env),
    lists: [
      ['hooks', 'SessionStart'],
      ['hooks', 'BeforeAgent'],
      ['hooks', 'Notification'],
    ],
    entry: () => ({
      hooks: [
        {
          type: 'command',
          name: 'agentmesh',
          command: `umask 077; mkdir -p ${shellQuoted(pidFilesFolder(env))}; ${INPUT_WITH_START} > ${shellQuoted(pidFilesFolder(env))}/$PPID.json`,
        },
      ],
    }),
  },
});
