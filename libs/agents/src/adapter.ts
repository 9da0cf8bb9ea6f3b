import type { ProcessInfo, ProcessLaunch } from '#processes';
import type {
  Capability,
  LocalRequest,
  LocalSession,
  Message,
  MessagePage,
  PageQuery,
  Phrase,
  Response,
  Usage,
} from '#protocol';
import type { Screen } from '#tmux';
import type { Extensions } from './extensions/declaration.js';
import type { Archive } from './archive.js';
import type { FlagTable } from './command-line.js';
import type { McpRegistration } from './mcp-registration.js';

/** All that agentmesh knows about one agent. What the agent cannot do is an absent member. */
export interface AgentAdapter {
  readonly name: string;
  /** What the chat, the CLI and the console offer for its sessions. */
  readonly capabilities: readonly Capability[];
  /** Must work before the agent is installed, and notice when it is. */
  sessions(listener: SessionListener): SessionSource;
  /** Absent when its sessions can be neither searched nor counted. */
  readonly archive?: Archive;
  /** Absent when the agent takes no MCP servers. */
  readonly mcp?: McpRegistration;
  /** Absent when text cannot be typed into the agent's terminal safely. */
  readonly typing?: Typing;
  /** Absent when agentmesh cannot start the agent or resume its sessions. */
  readonly launching?: Launching;
  /** Absent when the agent has no fork that is provably read-only. */
  readonly consulting?: Consulting;
  /** Absent when the agent has no hook that agentmesh can use. */
  readonly hooks?: Hooks;
  /** Absent when it is not known where the agent keeps its skills, servers and the like. */
  readonly extensions?: Extensions;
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
  /** Absent until the session has one. `subagent` is the id of the call that started one. */
  transcript(localId: string, subagent?: string): Transcript | undefined;
  /** What a waiting worker is asking. `screen` is its pane, if it has one. */
  request?(localId: string, screen: Screen | undefined): OpenRequest | undefined;
  /** Takes one run of the agent's hook, which waits until it is answered or released. */
  hook?(call: HookCall): Promise<void>;
  /** The time of output that `updatedAt` does not count, such as a subagent's. */
  lastOutputAt?(localId: string): number;
  /** A way to drive this worker that needs no keyboard, and is used in place of one. */
  channel?(localId: string): Channel | undefined;
  /** Starts a worker that has no terminal, and resolves when it is ready. It ends with `stop`. */
  open?(session: { localId: string; name?: string }, launch: Launch): Promise<void>;
  stop(): void | Promise<void>;
}

export interface Channel {
  /** Called only for a worker that was idle just now. One that no longer is may decline, and take nothing. */
  send(text: string): void | Promise<'declined' | void>;
  /** Only the status tells whether it worked. */
  interrupt(): Promise<unknown>;
  /** In place of a signal. Resolves when the worker has gone. */
  exit?(): Promise<void>;
}

/** A program to start, with everything about it checked. */
export interface Launch {
  readonly file: string;
  readonly args: string[];
  readonly cwd: string;
  readonly env: Record<string, string>;
}

export interface AgentSession extends Omit<
  LocalSession,
  'agent' | 'control' | 'worker' | 'obstacle' | 'request'
> {
  /** Absent once the session has ended. */
  readonly process?: ProcessInfo;
  /** True when an IDE, an SDK or a daemon drives the worker, not a person at its terminal. */
  readonly embedded: boolean;
  /** True when a second process holds the same session. */
  readonly contested?: boolean;
  /** The agent's own name for its permission mode. */
  readonly mode?: string;
  /** Where the session is working now, if that is not where it started. */
  readonly movedTo?: string;
}

/** The cost of each method depends on what it returns, not on the size of the transcript. */
export interface Transcript {
  page(query: PageQuery): MessagePage;
  /** Never cut. */
  message(id: string): Message | undefined;
  readonly path: string;
  /** Roughly how much an agent would load to resume it. */
  bytes(): number;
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

export interface Wording {
  /** The text in the form that the agent takes as one plain message. Doing it twice changes nothing. */
  asTyped(text: string): string;
  /** The paths, as written, of files that the agent attaches because the text names them. */
  attachments(text: string): string[];
  /** Set when the agent attaches a directory's files too, and searches the project for a path that does not exist. */
  readonly searchesForMentions?: true;
}

export interface Typing extends Wording {
  /** For an agent that searches for mentions: where it looks besides its project, as written. */
  readonly addedDirectories?: (worker: {
    args: readonly string[];
    cwd: string;
    transcriptPath?: string;
  }) => string[];
  /** How to split the text into pastes. */
  pastes(text: string): string[];
  /** Absent when anything else has the keyboard, such as a dialog. */
  promptBox(screen: Screen): PromptBox | undefined;
  /** Pressed once, it ends the turn. */
  readonly interruptKey: string;
  /** For an agent that takes an Enter soon after a paste as part of it. */
  readonly enterDelayMs?: number;
}

export interface OpenRequest {
  readonly request: LocalRequest;
  /** Files that it would write whole. `shown` is the part of `detail` that gives each as new. */
  readonly writes?: readonly { path: string; content: string; shown: string }[];
  /** When the dialog will take a key. */
  readonly readyAt: number;
  /** Answers without the keyboard. Absent when the agent offers no such channel just now. */
  readonly respond?: (response: Response) => void;
  /** The one next thing to write to this screen. Throws a Refusal if it has no way to respond so. */
  readonly nextKey?: (response: Response) => string;
  /** What the agent has recorded of the outcome so far. */
  verdict(): 'accepted' | 'refused' | undefined;
}

/** How a launch decides what a worker may do. A flag that sets the mode can both limit and widen. */
export interface Permissions {
  readonly flags: FlagTable;
  /** The names of the flags and variables that can forbid something. */
  readonly limiting: RegExp;
  /** The names of the flags that can permit something. */
  readonly widening: RegExp;
  /** For an agent that overwrites its command line, and keeps its flags elsewhere. */
  readonly recordedFlags?: (localId: string) => string[] | undefined;
  /** For an agent whose footer is the only place that always has its present mode. */
  readonly modeOn?: (screen: Screen) => string | undefined;
}

/** What is known of the last worker of a session. */
export interface Past {
  /** Its command line, or the host's default one with what is known of its permission flags. */
  readonly args: ProcessLaunch['args'];
  /** True when it may have had limiting flags that `args` lacks. */
  readonly hasUnknownLimits: boolean;
  readonly transcript?: Transcript;
  /** The mode in its footer, if agentmesh ended it in a pane. */
  readonly shownMode?: string;
  /** The transcript's mark just before, if agentmesh ended it. */
  readonly lastMark?: number;
}

export interface Resumption {
  readonly command: string[];
  readonly args: string[];
  /** The flags that cannot be repeated. */
  readonly dropped: string[];
  /** `isKept` is false for a stricter mode that stands in for one that cannot be known. */
  readonly mode?: { name: string; isKept: boolean };
  /** What else the proposal must say. */
  readonly notes?: Phrase[];
}

export interface Launching {
  readonly command: string;
  /** What makes the agent keep its sessions where this host-agent looks for them. */
  variables(): Record<string, string>;
  /** For an agent whose ids are not UUIDs. */
  newId?(): string;
  /** For an agent that cannot be told a new session's id: makes the empty session that `start` opens. */
  create?(localId: string, launch: Launch): void | Promise<void>;
  start(options: { localId: string; name?: string; model?: string }): string[];
  /** Must never give the session more rights than it had. While it has a worker, this is only a plan. */
  resume(session: AgentSession, past: Past): Resumption;
  readonly permissions: Permissions;
  /** A dialog that comes before the agent has registered its session, such as folder trust. */
  startupRequest?(
    screen: Screen,
    cwd: string,
  ): Pick<OpenRequest, 'request' | 'nextKey'> | undefined;
}

export interface ConsultOptions {
  readonly session: AgentSession;
  /** The question, with its framing and any excerpt. */
  readonly prompt: string;
  readonly transcriptPath?: string;
  /** The id for the fork, so that it can be kept out of listings. */
  readonly forkId: string;
  readonly original: ProcessLaunch['args'];
  /** Directories that the fork must not read. */
  readonly excluded: readonly string[];
  /** Replaces the history, when that is too large to replay or there is none yet. */
  readonly excerpt?: string;
  /** Writes a private file that is removed afterwards, and gives its path. */
  readonly scratchFile: (content: string) => string;
  /** Likewise, an empty folder. */
  readonly scratchFolder: () => string;
}

/** `isSummarised` means that the fork found the history too long, and went on from a summary. */
export type ConsultEvent =
  | { text: string }
  | { isSummarised: true }
  | { usage: Usage }
  | { error: string; isTooLong: boolean };

export interface Consulting {
  fork(options: ConsultOptions): {
    command: string[];
    args: string[];
    input: string;
    /** In place of the session's. */
    cwd?: string;
    /** What the fork will report as its own usage, though the worker spent it. */
    inherited?: Usage;
    /** Added to the worker's. */
    env?: Record<string, string>;
  };
  /** What one line of the fork's output means, if anything. */
  readonly read: (line: string) => ConsultEvent | undefined;
}

export interface HookCall {
  readonly payload: unknown;
  /** Ends the hook, which prints this. With nothing, the agent goes on as if there were no hook. */
  readonly finish: (output?: string) => void;
  /** Fires when the hook has ended, for whatever reason. */
  readonly ended: AbortSignal;
}

/** What `agentmesh hooks install` adds to the agent: entries in its settings, or a plugin of its own. */
export type Hooks = {
  path(): string;
  /**
   * Set when the hook is the only evidence of which process runs which session. It gives the agent's
   * folder, so that nothing is installed for an agent that has never run.
   */
  neededIn?(): string;
} & (
  | {
      /** The lists in that JSON file that get an entry. */
      readonly lists: readonly (readonly string[])[];
      /** `command` passes the hook's input to the source's `hook`. */
      entry(command: string): object;
      /** A file that the entry names, which comes and goes with it. */
      readonly script?: { path(): string; content(): string };
    }
  | { content(): string }
);
