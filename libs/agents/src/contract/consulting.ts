import type { ProcessLaunch } from '#processes';
import type { Usage } from '#protocol';
import type { AgentSession } from './sessions.js';
import type { Environment } from './storage.js';
import type { Transcript } from './transcript.js';

export interface Consulting {
  fork(options: ConsultOptions): {
    command: string[];
    args: string[];
    /** These words go before the command. The first is a path. */
    wrapper?: string[];
    input: string;
    /** The fork runs here in place of the session's directory. */
    cwd?: string;
    /** The fork will report this as its own usage, though the worker spent it. */
    inherited?: Usage;
    /** These are added to the worker's variables. */
    env?: Record<string, string>;
  };
  /** Returns what one line of the fork's output means, if anything. */
  readonly read: (line: string) => ConsultEvent | undefined;
}

export interface ConsultOptions {
  readonly session: AgentSession;
  /** The prompt holds the question, its framing and any excerpt. */
  readonly prompt: string;
  readonly transcript?: Transcript;
  /** The fork takes this id, so that it can be kept out of listings. */
  readonly forkId: string;
  readonly original: ProcessLaunch['args'];
  /** These are the worker's variables. */
  readonly env: Environment;
  /** The fork must not read these directories. */
  readonly excluded: readonly string[];
  /** An excerpt replaces the history when that is too large to replay or there is none yet. */
  readonly excerpt?: string;
  /** Writes a private file that is removed afterwards, and returns its path. */
  readonly scratchFile: (content: string) => string;
  /** Makes a private, empty folder that is removed afterwards. */
  readonly scratchFolder: () => string;
}

/** `isSummarised` means that the fork found the history too long, and went on from a summary. */
export type ConsultEvent =
  | { text: string }
  | { isSummarised: true }
  | { usage: Usage }
  | { error: string; isTooLong: boolean };
