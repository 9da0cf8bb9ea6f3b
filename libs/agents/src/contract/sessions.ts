import type { ProcessInfo } from '#processes';
import type { LocalSession } from '#protocol';
import type { Screen } from '#tmux';
import type { Controls, WorkerAccess } from './controls.js';
import type { Launch } from './launch.js';
import type { HookCall, OpenRequest } from './requests.js';
import type { Transcript } from './transcript.js';

export interface SessionListener {
  /** The session appeared, changed or is gone. */
  readonly changed: (localId: string) => void;
  readonly failed: (error: unknown) => void;
  /** True for a process of the agent that is known to keep its sessions in another folder. */
  readonly isForeign?: (pid: number) => boolean;
}

/** No read here may signal a worker, type into it or change its files. */
export interface SessionSource {
  /** Resolves once the live sessions are known, and `complete` once the ended ones are too. */
  start(): Promise<{ complete: Promise<void> }>;
  /** The host calls this every two seconds, to find what no file announces, such as a killed process. */
  sweep(): Promise<void>;
  /** Reads from memory only. */
  get(localId: string): AgentSession | undefined;
  /** Reads the agent's files and the process table afresh, for use just before acting. */
  recheck(localId: string): Promise<void>;
  /** Returns nothing until the session has one. `subagent` is the id of the call that started one. */
  transcript(localId: string, subagent?: string): Transcript | undefined;
  /** Returns what a waiting worker is asking. `screen` is its pane, if it has one. */
  request?(localId: string, screen: Screen | undefined): OpenRequest | undefined;
  waitOf?(localId: string): Wait;
  /** Tells whether a new worker that looks idle has yet to load its session, and may drop keys. */
  isLoading?(localId: string): boolean;
  /** Takes one run of the agent's hook, which waits until it is answered or released. */
  hook?(call: HookCall): Promise<void>;
  /** Returns the time of output that `updatedAt` does not count, such as a subagent's. */
  lastOutputAt?(localId: string): number;
  /** Where a worker has a channel, the host uses it in place of the keyboard. */
  channel?(localId: string): Channel | undefined;
  /** Returns nothing unless the worker takes a message during a turn, and without the keyboard. */
  steering?(localId: string): Steer | undefined;
  /** Making them has no effect, and neither has any `list` of theirs. */
  controls?(localId: string, worker: WorkerAccess): Controls | undefined;
  /** Starts a worker that has no terminal, and resolves when it is ready. It ends with `stop`. */
  open?(session: { localId: string; name?: string }, launch: Launch): Promise<void>;
  stop(): void | Promise<void>;
}

/** This is what a worker waits for, in the agent's own words, and since when it has. */
export interface Wait {
  readonly reason?: string;
  readonly since?: number;
}

/** A channel drives one worker without a keyboard. */
export interface Channel {
  /** If the worker became busy meanwhile, it may decline; nothing was delivered then. */
  send(text: string): void | Promise<'declined' | void>;
  /** Only the status tells whether it worked. */
  interrupt(): Promise<unknown>;
  /** The host uses this in place of a signal. It resolves when the worker has gone. */
  exit?(): Promise<void>;
}

/**
 * Hands a message to the running turn, and resolves once the agent has queued it. It declines if that
 * turn has ended, and nothing was delivered then.
 */
export type Steer = (text: string) => Promise<'declined' | void>;

export interface AgentSession extends Omit<
  LocalSession,
  'agent' | 'control' | 'worker' | 'obstacle' | 'request' | 'steerable'
> {
  /** Absent once the session has ended. */
  readonly process?: ProcessInfo;
  /** True when an IDE, an SDK or a daemon drives the worker, not a person at its terminal. */
  readonly embedded: boolean;
  /** True when a second process holds the same session. */
  readonly hasRival?: boolean;
  /** True for a version in which a message that is typed during a turn cannot answer a dialog. */
  readonly typesMidTurn?: boolean;
  /** This is the permission mode, under the agent's own name for it. */
  readonly mode?: string;
  /** The session is working here now, which may not be where it started. */
  readonly movedTo?: string;
}
