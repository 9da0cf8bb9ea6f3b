import { mkdirSync, readdirSync, realpathSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import QuickLRU from 'quick-lru';
import { z } from 'zod';
import { expandHome } from '#config';
import type { Status, Usage } from '#protocol';
import { typeable } from '#text';
import { plainText, type Screen } from '#tmux';
import type {
  AgentAdapter,
  ConsultEvent,
  Consulting,
  Launching,
  PromptBox,
  SessionListener,
  Transcript,
} from './adapter.js';
import { parseCommandLine, valueOf, wordsOf, type CommandLine } from './command-line.js';
import { countIn, textOf } from './content.js';
import { History } from './jsonl/history.js';
import { JsonlArchive } from './jsonl/jsonl-archive.js';
import type { Entry, Facts, Said } from './jsonl/jsonl-transcript.js';
import { firstRecord, LineFile, parseLine, stringIn } from './jsonl/line-file.js';
import { piExtensions } from './pi.extensions.js';
import { NOTES_FOLDER, Registry } from './registry.js';
import { StoredSessions } from './stored/stored-sessions.js';
import { diffText, mainInput } from './tool-text.js';
import { shortPastes } from './typed-text.js';

type Members = Record<string, unknown>;

const FORMAT_VERSION = 3;
/** Pi has no flag that names a session, so the extension adds one. */
const NAME_FLAG = 'agentmesh-name';

function agentFolder(): string {
  const chosen = process.env.PI_CODING_AGENT_DIR;
  return chosen ? expandHome(chosen) : join(homedir(), '.pi', 'agent');
}

function storeFolder(): string {
  return join(agentFolder(), 'sessions');
}

function membersOf(value: unknown): Members {
  return typeof value === 'object' && value !== null ? (value as Members) : {};
}

function listIn(value: unknown): Members[] {
  return Array.isArray(value) ? value.map(membersOf) : [];
}

function identify(path: string): { localId?: string; cwd?: string } {
  const header = firstRecord<Members>(path);
  if (header?.type !== 'session') return {};
  const { id, cwd, version = 1 } = header;
  if (typeof version !== 'number' || version > FORMAT_VERSION)
    throw new Error(`${path} has the unknown format version ${JSON.stringify(version)}`);
  return { localId: /^[\w.-]{1,128}$/.exec(stringIn(id) ?? '')?.[0], cwd: stringIn(cwd) };
}

/** Entries form a tree, and the conversation is the way from the newest one to the root. */
function* conversation(file: LineFile, from: number): Generator<Entry<Members>> {
  let parent: string | undefined;
  for (const line of file.backward(from)) {
    const record = parseLine<Members>(line);
    // An unreadable line may be the parent, and waiting for it would hide all that came before.
    if (record && parent !== undefined && record.id !== parent) continue;
    yield { line, record };
    if (record?.parentId === null) return;
    parent = stringIn(record?.parentId);
  }
}

function messages(record: Members): Said[] {
  const at = Date.parse(stringIn(record.timestamp) ?? '') || undefined;
  return saidIn(record).map((said) => ({ ...said, at }));
}

function saidIn({ type, message, summary, content, display }: Members): Said[] {
  switch (type) {
    case 'message':
      return saidBy(membersOf(message));
    case 'compaction':
      return [{ role: 'system', text: textOf(summary), compaction: true }];
    case 'branch_summary':
      return [{ role: 'system', text: textOf(summary) }];
    case 'custom_message':
      return display ? [{ role: 'system', text: textOf(content) }] : [];
    default:
      return [];
  }
}

function saidBy(message: Members): Said[] {
  const { role, content } = message;
  switch (role) {
    case 'user':
      return [{ role, text: textOf(content) }];
    case 'assistant':
      return [...listIn(content).flatMap(saidInBlock), ...earlyEnd(message)];
    case 'toolResult':
      return [
        {
          role: 'tool',
          text: textOf(content),
          resultOf: stringIn(message.toolCallId),
          failed: message.isError === true || undefined,
        },
      ];
    case 'bashExecution':
      return [{ role: 'system', text: `! ${textOf(message.command)}\n${textOf(message.output)}` }];
    default:
      return [];
  }
}

function saidInBlock(block: Members): Said[] {
  const text = block.type === 'text' && stringIn(block.text);
  if (text) return [{ role: 'assistant', text }];
  const [id, name] = [stringIn(block.id), stringIn(block.name)];
  if (block.type !== 'toolCall' || !id || !name) return [];
  const input = membersOf(block.arguments);
  const diff = diffIn(name, input);
  return [
    {
      role: 'tool',
      text: `${name}: ${diff ?? mainInput(input) ?? JSON.stringify(input)}`,
      call: { id, name, kind: diff === undefined ? undefined : 'edit' },
    },
  ];
}

function diffIn(tool: string, input: Members): string | undefined {
  const path = stringIn(input.path);
  if (path && tool === 'write') return diffText(path, undefined, textOf(input.content));
  if (!path || tool !== 'edit') return undefined;
  const edits = Array.isArray(input.edits) ? listIn(input.edits) : [input];
  return edits.reduce(
    (above, { oldText, newText }) => diffText(above, stringIn(oldText), textOf(newText)),
    path,
  );
}

function earlyEnd({ stopReason, errorMessage }: Members): Said[] {
  if (stopReason !== 'error' && stopReason !== 'aborted') return [];
  const text = stringIn(errorMessage) ?? `Request ${stopReason}`;
  return [{ role: 'system', text, failed: stopReason === 'error' || undefined }];
}

function facts(record: Members): Facts {
  if (record.type === 'session_info') return { ownTitle: record.name };
  const source = record.type === 'model_change' ? record : membersOf(record.message);
  const [provider, model] = [stringIn(source.provider), stringIn(source.modelId ?? source.model)];
  return { model: provider && model && `${provider}/${model}` };
}

function usageIn(message: Members): Usage {
  const { input, output, cacheRead, cacheWrite } = membersOf(message.usage);
  return {
    input: countIn(input),
    output: countIn(output),
    cacheRead: countIn(cacheRead),
    cacheWrite: countIn(cacheWrite),
  };
}

const archive = new JsonlArchive<Members>({
  folders: () => [storeFolder()],
  holds: (names, isFolder) => names.length === (isFolder ? 1 : 2),
  identify,
  format: () => ({ conversation, messages, facts }),
  // A fork copies entries as they are. Their ids are short, and unique only within one file.
  response: ({ id, timestamp, message }) => ({
    ...usageIn(membersOf(message)),
    key: JSON.stringify([id, timestamp]),
    timestamp,
    model: stringIn(membersOf(message).model),
  }),
});

function extension(): string {
  return `// Tells agentmesh which session this process runs. \`agentmesh hooks install\` overwrites it.
import { mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const store = ${JSON.stringify(storeFolder())};
const path = join(${JSON.stringify(join(agentFolder(), NOTES_FOLDER))}, process.pid + '.json');

function isInStore(file) {
  try {
    return realpathSync(dirname(dirname(file))) === realpathSync(store);
  } catch {
    return false;
  }
}

function note({ sessionManager, cwd }, status, firstPrompt) {
  // A session that agentmesh cannot read is one that it could neither steer nor resume.
  if (!isInStore(sessionManager.getSessionFile())) return rmSync(path, { force: true });
  const content = JSON.stringify({
    sessionId: sessionManager.getSessionId(),
    cwd,
    startedAt: Math.round(performance.timeOrigin),
    status,
    // The script of a compiled Pi exists only inside it.
    command: process.versions.bun ? ['pi'] : process.argv.slice(0, 2),
    args: process.argv.slice(2),
    firstPrompt,
  });
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(path + '.new', content, { mode: 0o600 });
  renameSync(path + '.new', path);
}

export default function (pi) {
  pi.registerFlag('${NAME_FLAG}', { type: 'string', description: 'Name the session' });
  pi.on('session_start', ({ reason }, context) => {
    const name = pi.getFlag('${NAME_FLAG}');
    if (name && reason === 'startup') pi.setSessionName(name);
    note(context, context.isIdle() ? 'idle' : 'busy');
  });
  pi.on('agent_start', (_, context) => note(context, 'busy'));
  pi.on('message_end', ({ message }, context) => {
    if (message.role !== 'user') return;
    const entries = context.sessionManager.getEntries();
    if (!entries.some((entry) => entry.message?.role === 'assistant'))
      note(context, 'busy', message.content);
  });
  pi.on('agent_end', (_, context) => note(context, 'idle'));
}
`;
}

const Note = z.object({
  sessionId: z.string(),
  startedAt: z.number(),
  command: z.array(z.string()).min(1),
  args: z.array(z.string()),
  firstPrompt: z.unknown().optional(),
});

/** By session. A takeover needs the flags after the worker and its note have gone. */
const notes = new QuickLRU<string, z.infer<typeof Note>>({ maxSize: 500 });

function rememberNote(content: unknown): unknown {
  const note = Note.safeParse(content).data;
  if (note && note.startedAt >= (notes.get(note.sessionId)?.startedAt ?? 0))
    notes.set(note.sessionId, note);
  return content;
}

/** Pi stores nothing before its first reply, so until then only the note shows that a prompt arrived. */
class PiHistory extends History<Members> {
  constructor(
    private readonly isLive: (localId: string) => boolean,
    listener: SessionListener,
  ) {
    super(
      { folder: storeFolder(), depth: 1, name: /\.jsonl$/, identify },
      { conversation, messages, facts },
      listener,
    );
  }

  override transcript(localId: string): Transcript | undefined {
    const prompt = notes.get(localId)?.firstPrompt;
    if (!prompt || !this.isLive(localId) || this.get(localId)?.summary.spokeAt)
      return super.transcript(localId);
    return {
      path: '',
      page: () => ({ messages: [], earlier: false, cursor: '', continues: false }),
      message: () => undefined,
      bytes: () => 0,
      mark: () => 0,
      promptsSince: () => [textOf(prompt)],
    };
  }
}

function sessions(listener: SessionListener): StoredSessions {
  let registry: Registry | undefined;
  return new StoredSessions(
    {
      store: (heard) => new PiHistory((localId) => !!registry?.worker(localId), heard),
      workers: (heard) =>
        (registry = new Registry(join(agentFolder(), NOTES_FOLDER), heard, rememberNote)),
      command: /^pi *$/,
      statusOn,
    },
    listener,
  );
}

const RULE = /^─+(?: [↑↓] \d+ more ─*)?$/;
const CANCELLABLE_WORK = /^ *[\u2800-\u28ff] .* to cancel\)$/;

/** The last two rules of full width, between which Pi puts its editor or a menu in its place. */
function frameOn(screen: Screen): { lines: string[]; top: number; bottom: number } | undefined {
  const lines = screen.rows.map((row) => plainText(row).trimEnd());
  const bottom = lines.findLastIndex((line) => RULE.test(line));
  const top = lines.findLastIndex(
    (line, at) => at < bottom && RULE.test(line) && line.length === lines[bottom]!.length,
  );
  return top < 0 ? undefined : { lines, top, bottom };
}

/** The extension is told of turns, but not of the pause before a retry, a compaction or a `!` command. */
function statusOn(screen: Screen): Status | undefined {
  const frame = frameOn(screen);
  const above = frame?.lines.slice(0, frame.top).filter((line) => line && !RULE.test(line));
  return CANCELLABLE_WORK.test(above?.at(-1) ?? '') ? 'busy' : undefined;
}

function promptBox(screen: Screen): PromptBox | undefined {
  const frame = frameOn(screen);
  if (!frame) return undefined;
  const { lines, top, bottom } = frame;
  const rows = lines.slice(top + 1, bottom);
  const cursor = screen.rows
    .slice(top + 1, bottom)
    .findIndex((row) => row.some(({ inverse }) => inverse));
  // A menu's search field has a cursor too, but always with the choices or a hint beneath it.
  const isMenu = cursor < 0 || (/^ *>/.test(rows[cursor]!) && cursor < rows.length - 1);
  const isCompleting = lines.slice(bottom + 1).some((line) => /^ *→ /.test(line));
  if (isMenu || isCompleting) return undefined;
  const scrolled = lines[top]!.includes('↑');
  const isEmpty = rows.length === 1 && rows[0] === '';
  return { rows: isEmpty ? [] : rows, scrolled };
}

function asTyped(text: string): string {
  const typed = typeable(text);
  return /^\s*[/!]/.test(typed) ? `[chat] ${typed}` : typed;
}

/** Pi puts a space between a word and a paste that starts like a path, so no piece may. */
function pastes(text: string): string[] {
  const pieces: string[] = [];
  for (const piece of shortPastes(text)) {
    const cut = /\w$/.test(pieces.at(-1) ?? '') && /^[/~.]/.test(piece) ? 1 : 0;
    if (cut) pieces.push(pieces.pop()! + piece[0]!);
    if (piece.length > cut) pieces.push(piece.slice(cut));
  }
  return pieces;
}

const FLAGS = {
  none: `--continue -c --resume -r --print -p --no-session --no-tools -nt --no-builtin-tools -nbt
    --no-extensions -ne --no-skills -ns --no-prompt-templates -np --no-themes --no-context-files -nc
    --verbose --offline`,
  one: `--mode --provider --model --models --api-key --thinking --system-prompt --append-system-prompt
    --session --fork --session-dir --tools -t --extension -e --skill --prompt-template --theme
    --${NAME_FLAG}`,
  many: '',
};
const OF_ONE_START = new Set(
  `--continue -c --resume -r --session --fork --no-session --print -p --mode --${NAME_FLAG}`.split(
    ' ',
  ),
);
const OF_THE_MODEL = new Set(['--provider', '--model', '--models', '--api-key']);

/** Pi overwrites its command line with its title, which leaves the note as the only record of it. */
function commandLineOf(localId: string, original: readonly string[]): CommandLine {
  const note = original.length === 1 ? notes.get(localId) : undefined;
  if (!note) return parseCommandLine(original, FLAGS);
  return { ...parseCommandLine(['pi', ...note.args], FLAGS), command: note.command };
}

/** Pi cannot be told an id, but keeps the one in a file that has only a header. */
function ensureSessionFile(id: string, directory: string): void {
  const cwd = realpathSync(directory);
  const folder = join(storeFolder(), `--${cwd.slice(1).replace(/[/\\:]/g, '-')}--`);
  mkdirSync(folder, { recursive: true });
  if (readdirSync(folder).some((name) => name.endsWith(`_${id}.jsonl`))) return;
  const timestamp = new Date().toISOString();
  writeFileSync(
    join(folder, `${timestamp.replace(/[:.]/g, '-')}_${id}.jsonl`),
    `${JSON.stringify({ type: 'session', version: FORMAT_VERSION, id, timestamp, cwd })}\n`,
  );
}

const launching: Launching = {
  command: 'pi',
  variables: (): Record<string, string> =>
    process.env.PI_CODING_AGENT_DIR ? { PI_CODING_AGENT_DIR: agentFolder() } : {},
  create: (localId, { cwd }) => ensureSessionFile(localId, cwd),
  start: ({ localId, name, model }) => [
    '--session',
    localId,
    ...(model ? ['--model', model] : []),
    ...(name ? [`--${NAME_FLAG}=${name}`] : []),
  ],
  resume({ localId, cwd, process: worker }, original, hasTranscript) {
    // While the worker lives this is only a plan, and the file is still the worker's to make.
    if (!hasTranscript && !worker) ensureSessionFile(localId, cwd);
    const { command, flags, unclear } = commandLineOf(localId, original);
    const kept = wordsOf(flags, (name) => !OF_ONE_START.has(name));
    return { command, args: [...kept, '--session', localId], dropped: unclear };
  },
};

const TOO_LONG = /too (long|large)|context.(length|window|size)|maximum (context|prompt)/i;

function readFork(line: string): ConsultEvent | undefined {
  const event = membersOf(JSON.parse(line));
  const update = membersOf(event.assistantMessageEvent);
  if (update.type === 'text_delta') return { text: textOf(update.delta) };
  if (event.type === 'compaction_end' && event.result) return { isSummarised: true };
  const message = membersOf(event.message);
  if (event.type !== 'message_end' || message.role !== 'assistant') return undefined;
  const [end] = earlyEnd(message);
  if (end) return { error: end.text, isTooLong: TOO_LONG.test(end.text) };
  return { usage: usageIn(message) };
}

const consulting: Consulting = {
  fork({ session, prompt, transcriptPath, original, excerpt, scratchFolder }) {
    const { command, flags } = commandLineOf(session.localId, original);
    // A key must go only to the provider that it was given for, which the session may have left.
    const model =
      session.model && !valueOf(flags, '--api-key')
        ? ['--model', session.model]
        : wordsOf(flags, (name) => OF_THE_MODEL.has(name));
    const history = transcriptPath && excerpt === undefined ? ['--fork', transcriptPath] : [];
    const folder = scratchFolder();
    return {
      command,
      args: [
        '--mode',
        'json',
        '--offline',
        '--no-tools',
        '--no-extensions',
        '--no-skills',
        '--no-prompt-templates',
        '--no-context-files',
        '--session-dir',
        folder,
        ...history,
        ...model,
      ],
      input: prompt,
      // In the session's directory it would count as an unmatched worker, and lock the sessions there.
      cwd: folder,
    };
  },
  read: readFork,
};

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
