import type { ProcessInfo } from '#processes';
import type { LocalSession, Message, MessagePage, PageQuery } from '#protocol';
import type { Screen } from '#tmux';

/** All that agentmesh knows about one agent. What the agent cannot do is an absent member. */
export interface AgentAdapter {
  readonly name: string;
  /** Must work before the agent is installed, and notice when it is. */
  sessions(listener: SessionListener): SessionSource;
  /** Absent when text cannot be typed into the agent's terminal safely. */
  readonly typing?: Typing;
}

export interface SessionListener {
  /** The session appeared, changed or is gone. */
  readonly changed: (localId: string) => void;
  readonly failed: (error: unknown) => void;
}

/** Nothing here may signal a worker, type into it or change its files. */
export interface SessionSource {
  /** Resolves once the live sessions are known; `complete` once the ended ones are too. */
  start(): Promise<{ complete: Promise<void> }>;
  /** Looks for what no file announces, such as a killed process. Called every two seconds. */
  sweep(): Promise<void>;
  /** From memory. */
  get(localId: string): AgentSession | undefined;
  /** From the agent's files and the process table, for use just before acting. */
  recheck(localId: string): Promise<AgentSession | undefined>;
  /** Absent until the session has one. */
  transcript(localId: string): Transcript | undefined;
  stop(): void;
}

export interface AgentSession extends Omit<
  LocalSession,
  'agent' | 'control' | 'worker' | 'obstacle'
> {
  /** Absent once the session has ended. */
  readonly process?: ProcessInfo;
  /** True when an IDE, an SDK or a daemon drives the worker, not a person at its terminal. */
  readonly embedded: boolean;
  /** Where the session is working now, if that is not where it started. */
  readonly movedTo?: string;
}

/** The cost of each method depends on what it returns, not on the size of the transcript. */
export interface Transcript {
  page(query: PageQuery): MessagePage;
  /** Never cut. */
  message(id: string): Message | undefined;
  /** The present end, for `promptsSince`. */
  mark(): number;
  /** What the agent accepted as typed by a person, including what it has only queued. */
  promptsSince(mark: number): string[];
}

export interface PromptBox {
  /** The visible rows of what is typed there. Empty when it shows only a placeholder. */
  readonly rows: readonly string[];
  /** True when there may be more above the visible rows. */
  readonly scrolled: boolean;
  /** Sets the draft aside until the next message is sent. Absent if that would lose something. */
  readonly stashKey?: string;
}

export interface Typing {
  /** The text in the form that the agent takes as one plain message. Doing it twice changes nothing. */
  asTyped(text: string): string;
  /** The paths, as written, of files that the agent attaches because the text names them. */
  attachments(text: string): string[];
  /** How to split the text into pastes. */
  pastes(text: string): string[];
  /** Absent when anything else has the keyboard, such as a dialog. */
  promptBox(screen: Screen): PromptBox | undefined;
}
