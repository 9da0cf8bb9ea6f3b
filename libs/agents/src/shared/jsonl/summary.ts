import type { Message, Status } from '#protocol';
import { snippet } from '#text';
import type { AgentSession } from '../../contract/index.js';
import { messagesOf, type Facts, type JsonlFormat } from './jsonl-transcript.js';
import { LineFile, parseLine, stringIn } from './line-file.js';

/** The newest records say this. The first value that is met, reading backward, wins. */
interface Latest {
  task?: string;
  turn?: string;
  mode?: string;
  failed?: boolean;
  reply?: string;
  replyId?: string;
  title?: string;
  branch?: string;
  model?: string;
  movedTo?: string;
  entrypoint?: string;
  /** True when the transcript ends in the middle of a turn. */
  isWorking?: boolean;
  /** Absent when the file holds no conversation, only metadata. */
  spokeAt?: number;
}

export interface Summary extends Latest {
  cursor: string;
  cwd?: string;
  /** These calls of the present turn have no result yet. The newest is first. */
  openCalls: { id: string; text: string }[];
}

/** However long a turn has run, a summary reads no more than this from either end. */
const SCAN_BYTES = 8 * 1024 * 1024;
/** An agent repeats the title near the end of the file, so it is not worth a long search. */
const TITLE_BYTES = 32 * 1024;

/** Reads only what was appended since `previous`, unless the file was replaced or rewound. */
export function summarize<Shape extends object>(
  format: JsonlFormat<Shape>,
  path: string,
  previous?: Summary,
  cwd?: string,
): Summary {
  return LineFile.read(path, (file) => {
    const known = previous && file.offsetOf(previous.cursor);
    const scan = new BackwardScan(file.modifiedAt);
    let scanned = 0;
    for (const entry of format.conversation(file, file.end)) {
      if (previous && entry.line.end === known) {
        scan.continueWith(previous);
        break;
      }
      scan.take(entry.record ? format.facts(entry.record) : {}, messagesOf(format, entry));
      scanned += entry.line.bytes?.length ?? 0;
      const { task, reply, title } = scan.latest;
      const isEnough = task && reply && (title || scanned > TITLE_BYTES);
      if (isEnough || scanned > SCAN_BYTES) break;
    }
    const unchanged = known === undefined ? undefined : previous;
    return {
      ...scan.latest,
      task: scan.latest.task ?? scan.notedPrompt,
      title: scan.latest.title ?? unchanged?.title,
      cwd: cwd ?? unchanged?.cwd ?? startingDirectory(format, file) ?? scan.latest.movedTo,
      openCalls: scan.openCalls,
      cursor: file.cursor(),
    };
  });
}

/** Returns the part of a session that comes from its transcript alone. */
export function sessionFieldsFrom(
  summary: Summary | undefined,
  status: Status,
): Partial<AgentSession> {
  const { movedTo, mode, task, turn, failed, reply, replyId, branch, model, cursor, openCalls } =
    summary ?? {};
  return {
    movedTo,
    mode,
    task,
    turn,
    reply,
    replyId,
    model,
    failed: failed || undefined,
    cutOff: (status === 'ended' && summary?.isWorking) || undefined,
    tool: status === 'busy' || status === 'waiting' ? openCalls?.at(-1)?.text : undefined,
    branch: branch === 'HEAD' ? undefined : branch,
    revision: cursor,
  };
}

class BackwardScan {
  readonly latest: Latest = {};
  readonly openCalls: Summary['openCalls'] = [];

  notedPrompt?: string;
  private readonly finished = new Set<string>();
  private isInLastTurn = true;
  private hasOwnTitle = false;

  constructor(private readonly modifiedAt: number) {}

  take(facts: Facts, messages: Message[]): void {
    const { latest } = this;
    if (!this.hasOwnTitle && stringIn(facts.ownTitle)) {
      this.hasOwnTitle = true;
      latest.title = short(facts.ownTitle);
    }
    latest.movedTo ??= stringIn(facts.cwd);
    for (const name of ['title', 'branch', 'mode', 'entrypoint', 'model'] as const)
      latest[name] ??= short(facts[name]);
    latest.isWorking ??= facts.isWorking;
    this.notedPrompt ??= short(facts.lastPrompt);
    for (const message of messages.reverse()) this.takeMessage(message);
  }

  continueWith({ openCalls, cursor: _cursor, cwd: _cwd, ...older }: Summary): void {
    const newer = Object.entries(this.latest).filter(([, value]) => value !== undefined);
    Object.assign(this.latest, older, Object.fromEntries(newer));
    this.openCalls.push(...openCalls.filter((call) => this.isOpen(call)));
  }

  private takeMessage({ id, role, text, at, call, resultOf, failed }: Message): void {
    this.latest.isWorking ??= role === 'user' || role === 'tool';
    this.latest.failed ??= role === 'system' && !!failed;
    if (role !== 'system') this.latest.spokeAt ??= at ?? this.modifiedAt;
    if (resultOf !== undefined) this.finished.add(resultOf);
    if (call && this.isOpen(call))
      this.openCalls.push({
        id: call.id,
        text: snippet(call.kind === 'edit' ? text.split('\n', 1)[0]! : text),
      });
    if (role === 'assistant' && !this.latest.reply) {
      Object.assign(this.latest, { reply: snippet(text), replyId: id });
    }
    if (role === 'user') {
      this.latest.task ??= snippet(text);
      this.latest.turn ??= id;
      this.isInLastTurn = false;
    }
  }

  private isOpen({ id }: { id: string }): boolean {
    return this.isInLastTurn && !this.finished.has(id);
  }
}

/** The records are read, since the name of their folder cannot be turned back into a path. */
function startingDirectory<Shape extends object>(
  format: JsonlFormat<Shape>,
  file: LineFile,
): string | undefined {
  for (const line of file.forward()) {
    const record = parseLine<Shape>(line);
    const cwd = record && stringIn(format.facts(record).cwd);
    if (cwd || line.end > SCAN_BYTES) return cwd;
  }
  return undefined;
}

function short(value: unknown): string | undefined {
  const text = stringIn(value);
  return text && snippet(text);
}
