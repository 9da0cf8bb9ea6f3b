import type { Message } from '#protocol';
import { snippet } from '#text';
import { messagesOf } from '../jsonl/jsonl-transcript.js';
import { LineFile, parseLine } from '../jsonl/line-file.js';
import { stringIn, type ClaudeRecord } from './records.js';
import { claudeFormat } from './transcript-format.js';

/** What the newest records say; the first value met, reading backward, wins. */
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
  /** Absent when the file holds no conversation, only metadata. */
  spokeAt?: number;
}

export interface Summary extends Latest {
  cursor: string;
  cwd?: string;
  /** The calls of the present turn that have no result yet, newest first. */
  openCalls: { id: string; text: string }[];
}

/** However long a turn has run, a summary reads no more than this from either end. */
const SCAN_BYTES = 8 * 1024 * 1024;
/** Claude Code repeats the title near the end of the file, so it is not worth a long search. */
const TITLE_BYTES = 32 * 1024;

/** Reads only what was appended since `previous`, unless the file was replaced or rewound. */
export function summarize(path: string, previous?: Summary): Summary {
  return LineFile.read(path, (file) => {
    const known = previous && file.offsetOf(previous.cursor);
    const scan = new BackwardScan(file.modifiedAt);
    let scanned = 0;
    for (const entry of claudeFormat.conversation(file, file.end)) {
      if (previous && entry.line.end === known) {
        scan.continueWith(previous);
        break;
      }
      scan.take(entry.record ?? {}, messagesOf(claudeFormat, entry));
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
      cwd: unchanged?.cwd ?? startingDirectory(file) ?? scan.latest.movedTo,
      openCalls: scan.openCalls,
      cursor: file.cursor(),
    };
  });
}

class BackwardScan {
  readonly latest: Latest = {};
  readonly openCalls: Summary['openCalls'] = [];
  /** Claude Code's own note of the last prompt, for when the prompt itself is too far back. */
  notedPrompt?: string;
  private readonly answered = new Set<string>();
  private isInLastTurn = true;
  private hasOwnTitle = false;

  constructor(private readonly modifiedAt: number) {}

  take(record: ClaudeRecord, messages: Message[]): void {
    if (record.isSidechain) return;
    const { latest } = this;
    if (!this.hasOwnTitle && stringIn(record.customTitle)) {
      this.hasOwnTitle = true;
      latest.title = short(record.customTitle);
    }
    latest.title ??= short(record.aiTitle);
    latest.branch ??= short(record.gitBranch);
    latest.movedTo ??= stringIn(record.cwd);
    latest.mode ??= short(record.permissionMode);
    latest.entrypoint ??= short(record.entrypoint);
    if (record.message?.model !== '<synthetic>') {
      latest.model ??= short(record.requestedModel ?? record.message?.model);
    }
    this.notedPrompt ??= short(record.lastPrompt);
    for (const message of messages.reverse()) this.takeMessage(message);
  }

  continueWith({ openCalls, cursor: _cursor, cwd: _cwd, ...older }: Summary): void {
    const newer = Object.entries(this.latest).filter(([, value]) => value !== undefined);
    Object.assign(this.latest, older, Object.fromEntries(newer));
    for (const call of openCalls) this.takeCall(call);
  }

  private takeMessage({ id, role, text, at, call, resultOf, failed }: Message): void {
    this.latest.failed ??= role === 'system' && !!failed;
    if (role !== 'system') this.latest.spokeAt ??= at ?? this.modifiedAt;
    if (resultOf !== undefined) this.answered.add(resultOf);
    if (call)
      this.takeCall({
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

  private takeCall(call: Summary['openCalls'][number]): void {
    if (this.isInLastTurn && !this.answered.has(call.id)) this.openCalls.push(call);
  }
}

/** From the records, since the name of the transcript's folder cannot be turned back into a path. */
function startingDirectory(file: LineFile): string | undefined {
  for (const line of file.forward()) {
    const cwd = stringIn(parseLine<ClaudeRecord>(line)?.cwd);
    if (cwd || line.end > SCAN_BYTES) return cwd;
  }
  return undefined;
}

function short(value: unknown): string | undefined {
  const text = stringIn(value);
  return text && snippet(text);
}
