import type { Message, Problem, Status, Todo } from '#protocol';
import { snippet } from '#text';
import type { AgentSession } from '../../contract/index.js';
import { problemFrom } from '../messages/problems.js';
import {
  messagesOf,
  type BackgroundTask,
  type Facts,
  type JsonlFormat,
} from './jsonl-transcript.js';
import { LineFile, stringIn } from './line-file.js';
import { OPENING_BYTES, openingOf, short } from './opening.js';

/** The newest records say this. The first value that is met, reading backward, wins. */
interface Latest {
  task?: string;
  turn?: string;
  mode?: string;
  failed?: boolean;
  problem?: Problem;
  todos?: Todo[];
  /** This is a reply to `task`, never to an earlier prompt. */
  reply?: string;
  replyId?: string;
  /** True while the agent is answering something other than `task`. */
  isAside?: boolean;
  /** These tasks of the latest turn are not known to have ended. It is absent if the turn had none. */
  backgroundTasks?: BackgroundTask[];
  title?: string;
  /** True when a person gave the title, so that no later one of the agent's replaces it. */
  hasOwnTitle?: boolean;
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
  firstPrompt?: string;
  /** These calls of the present turn have no result yet. The newest is first. */
  openCalls: { id: string; text: string }[];
}

/** This is known of a session other than from its records. */
export interface Known {
  readonly cwd?: string;
  readonly isLive?: boolean;
}

/** However long a turn has run, a summary reads no more than this. */
const SCAN_BYTES = 8 * 1024 * 1024;
/** An agent repeats the title near the end of the file, so it is not worth a long search. */
const TITLE_BYTES = 32 * 1024;
/** Only a live session shows its todos, so only its file is searched for an earlier turn's. */
const TODOS_BYTES = 512 * 1024;

/** Reads only what was appended since `previous`, unless the file was replaced or rewound. */
export function summarize<Shape extends object>(
  format: JsonlFormat<Shape>,
  path: string,
  previous?: Summary,
  { cwd, isLive = false }: Known = {},
): Summary {
  const read = (file: LineFile): Summary => {
    const known = previous && file.offsetOf(previous.cursor);
    const scan = new BackwardScan(file.modifiedAt, {
      todos: () => isLive && endHolds(file, TODOS_BYTES, [format.todosMark ?? []].flat()),
      // A short file is read whole, since a rewind may have taken back its first prompt.
      title: () =>
        !!previous ||
        file.end <= TITLE_BYTES ||
        !format.titleMarks ||
        endHolds(file, 2 * TITLE_BYTES, format.titleMarks),
    });
    let isWhole = true;
    for (const entry of format.conversation(file, file.end)) {
      const isKnown = previous && entry.line.end === known;
      if (isKnown) scan.continueWith(previous);
      if (isKnown || scan.hasEnough()) {
        isWhole = false;
        break;
      }
      const facts = entry.record ? format.facts(entry.record) : {};
      scan.take(facts, messagesOf(format, entry), entry.line.bytes?.length ?? 0);
    }
    const unchanged = known === undefined ? undefined : previous;
    const isOpeningKnown = unchanged && (unchanged.firstPrompt || known! > OPENING_BYTES);
    const opening = isOpeningKnown ? unchanged : openingOf(format, file);
    return {
      ...scan.latest,
      task: scan.latest.task ?? scan.notedPrompt,
      title: scan.latest.title ?? unchanged?.title ?? opening.title,
      // A rewind may have taken back the prompt that the file starts with.
      firstPrompt: (isWhole ? short(scan.oldestPrompt) : undefined) ?? opening.firstPrompt,
      cwd: cwd ?? unchanged?.cwd ?? opening.cwd ?? scan.latest.movedTo,
      openCalls: scan.openCalls,
      cursor: file.cursor(),
    };
  };
  return LineFile.read(path, read, format.open);
}

function endHolds(file: LineFile, bytes: number, marks: readonly string[]): boolean {
  const end = marks.length > 0 && file.range(Math.max(0, file.end - bytes), file.end);
  return end && marks.some((mark) => end.includes(mark));
}

/** Returns the part of a session that comes from its transcript alone. */
export function sessionFieldsFrom(
  summary: Summary | undefined,
  status: Status,
): Partial<AgentSession> {
  const { movedTo, mode, task, turn, failed, reply, replyId, branch, model, cursor, openCalls } =
    summary ?? {};
  const { title, firstPrompt, problem, todos } = summary ?? {};
  const isUnfinished =
    summary?.isWorking || summary?.backgroundTasks?.some(({ isSubagent }) => isSubagent);
  const isInTurn = status === 'busy' || status === 'waiting';
  return {
    title: short(title) ?? firstPrompt ?? task,
    movedTo,
    mode,
    task,
    turn,
    reply,
    replyId,
    model,
    failed: failed || undefined,
    problem: problem?.kind === 'retrying' && !isInTurn ? undefined : problem,
    todos: status !== 'ended' && todos?.length ? todos : undefined,
    cutOff: (status === 'ended' && isUnfinished) || undefined,
    tool: isInTurn ? openCalls?.at(-1)?.text : undefined,
    branch: branch === 'HEAD' ? undefined : branch,
    revision: cursor,
  };
}

class BackwardScan {
  readonly latest: Latest = {};
  readonly openCalls: Summary['openCalls'] = [];

  notedPrompt?: string;
  oldestPrompt?: string;
  private readonly finished = new Set<string>();
  private bytes = 0;
  private wantsTodos?: boolean;
  private wantsTitle?: boolean;
  private isInLastTurn = true;
  /** It turns false before `isInLastTurn` does when a prompt has joined that turn. */
  private isAfterTask = true;
  private hasMetReply = false;
  private isReplySure = false;
  /** Each turns true at the newest record that settles the matter, for or against. */
  private readonly settled = { problem: false, todos: false };

  constructor(
    private readonly modifiedAt: number,
    private readonly mayHave: Record<'todos' | 'title', () => boolean>,
  ) {}

  take(facts: Facts, messages: Message[], bytes: number): void {
    const { latest } = this;
    this.bytes += bytes;
    if (!latest.hasOwnTitle && short(facts.ownTitle))
      Object.assign(latest, { title: short(facts.ownTitle), hasOwnTitle: true });
    latest.movedTo ??= stringIn(facts.cwd);
    for (const name of ['title', 'branch', 'mode', 'entrypoint', 'model'] as const)
      latest[name] ??= short(facts[name]);
    latest.isWorking ??= facts.isWorking;
    this.notedPrompt ??= short(facts.lastPrompt);
    if (facts.problem !== undefined) this.settleProblem(facts.problem ?? undefined);
    if (facts.todos) this.settleTodos(facts.todos);
    if (this.isInLastTurn)
      this.takeTasks(facts.taskStarted ? [facts.taskStarted] : undefined, facts.tasksEnded);
    if (this.isAfterTask) this.takeAside(facts.isAside);
    for (const message of messages.reverse()) this.takeMessage(message);
  }

  hasEnough(): boolean {
    if (this.bytes > SCAN_BYTES) return true;
    // A reply names the model, even one to an earlier prompt.
    if (this.isInLastTurn || !this.hasMetReply) return false;
    if (!this.settled.todos && (this.wantsTodos ??= this.mayHave.todos()))
      return this.bytes > TODOS_BYTES;
    if (this.latest.title || this.bytes > TITLE_BYTES) return true;
    return !(this.wantsTitle ??= this.mayHave.title());
  }

  continueWith(previous: Summary): void {
    const { openCalls, problem, todos, reply, replyId, isAside, backgroundTasks, ...rest } =
      previous;
    const { cursor: _cursor, cwd: _cwd, firstPrompt: _firstPrompt, ...older } = rest;
    if (older.hasOwnTitle && !this.latest.hasOwnTitle) this.latest.title = undefined;
    const newer = Object.entries(this.latest).filter(([, value]) => value !== undefined);
    Object.assign(this.latest, older, Object.fromEntries(newer));
    this.settleProblem(problem);
    if (todos) this.settleTodos(todos);
    if (!this.isInLastTurn) return;
    this.takeTasks(backgroundTasks);
    this.openCalls.push(...openCalls.filter((call) => this.isOpen(call)));
    if (!this.isAfterTask) return;
    this.takeAside(isAside);
    if (!this.latest.reply) Object.assign(this.latest, { reply, replyId });
  }

  private takeMessage({ id, role, text, at, call, resultOf, failed, joins }: Message): void {
    this.latest.isWorking ??= role === 'user' || role === 'tool';
    if (role !== 'system' || failed) {
      this.latest.failed ??= role === 'system';
      if (!this.settled.problem)
        this.settleProblem(role === 'system' ? problemFrom(text) : undefined);
    }
    if (role !== 'system') this.latest.spokeAt ??= at ?? this.modifiedAt;
    if (resultOf !== undefined) this.finished.add(resultOf);
    if (call?.todos) this.settleTodos(call.todos);
    if (call && this.isOpen(call))
      this.openCalls.push({
        id: call.id,
        text: snippet(call.kind ? text.split('\n', 1)[0]! : text),
      });
    if (role === 'assistant') {
      this.hasMetReply = true;
      if (this.isAfterTask && !this.latest.reply)
        Object.assign(this.latest, { reply: snippet(text), replyId: id });
    }
    if (role === 'user') {
      this.oldestPrompt = text;
      this.latest.task ??= snippet(text);
      this.isAfterTask = false;
      if (joins) return;
      this.latest.turn ??= id;
      this.isInLastTurn = false;
    }
  }

  private takeTasks(started?: BackgroundTask[], ended?: string[]): void {
    if (!started && !ended) return;
    for (const id of ended ?? []) this.finished.add(id);
    const running = (started ?? []).filter(({ id }) => !this.finished.has(id));
    (this.latest.backgroundTasks ??= []).push(...running);
  }

  private takeAside(isAside: boolean | undefined): void {
    if (isAside === undefined) return;
    this.latest.isAside ??= isAside;
    if (isAside && !this.isReplySure)
      Object.assign(this.latest, { reply: undefined, replyId: undefined });
    this.isReplySure = !!this.latest.reply;
  }

  private settleProblem(problem: Problem | undefined): void {
    if (!this.settled.problem) this.latest.problem = problem;
    this.settled.problem = true;
  }

  private settleTodos(todos: Todo[]): void {
    // A list that an earlier turn completed says nothing of this one.
    const isCurrent = this.isInLastTurn || todos.some(({ status }) => status !== 'done');
    if (!this.settled.todos && isCurrent) this.latest.todos = todos;
    this.settled.todos = true;
  }

  private isOpen({ id }: { id: string }): boolean {
    return this.isInLastTurn && !this.finished.has(id);
  }
}
