import type { ProcessLaunch } from '#processes';
import type { Phrase } from '#protocol';
import type { Screen } from '#tmux';
import type { Launch } from './launch.js';
import type { OpenRequest } from './requests.js';
import type { AgentSession } from './sessions.js';
import type { Environment } from './storage.js';
import type { Transcript } from './transcript.js';

export interface Launching {
  readonly command: string;
  /** This is set for an agent whose sessions' ids are not UUIDs; see `newLocalId`. */
  readonly idPrefix?: string;
  /** Makes the empty session that `start` opens, for an agent that cannot be told a new session's id. */
  create?(localId: string, launch: Launch): void | Promise<void>;
  start(options: { localId: string; name?: string; model?: string }): string[];
  /** This must never give the session more rights than it had. While it has a worker, it only plans. */
  resume(session: AgentSession, past: PreviousWorker): Resumption;
  readonly permissions: Permissions;
  readonly alias: AliasRules;
  /** Finds a dialog that comes before the agent has registered its session, such as folder trust. */
  startupRequest?(
    screen: Screen,
    cwd: string,
  ): Pick<OpenRequest, 'request' | 'nextKey'> | undefined;
}

/**
 * The table lists an agent's flags, separated by spaces, by how many values they take. That matters
 * because a bare word is a first prompt, and repeating it on resume would send it again.
 */
export type FlagTable = Record<'none' | 'one' | 'many', string>;

/** A launch's flags decide what its worker may do. One that sets the mode can both limit and widen. */
export interface Permissions {
  readonly flags: FlagTable;
  /** Matches the names of the flags and variables that can forbid something. */
  readonly limiting: RegExp;
  /** Matches the names of the flags and variables that can permit something. */
  readonly widening: RegExp;
  /** An agent that overwrites its command line needs this, to find its flags elsewhere. */
  readonly recordedFlags?: (localId: string) => string[] | undefined;
  /** An agent needs this when only its footer always has its present mode. */
  readonly modeOn?: (screen: Screen) => string | undefined;
}

/** These sort the flags of a shell alias. Each is matched against a flag and its values, joined by spaces. */
interface AliasRules {
  /** These are kept although a flag of that name can permit more. */
  readonly confining: RegExp;
  /** These are dropped as well: they choose another session, or permit more only with that value. */
  readonly unfit: RegExp;
}

/** The host knows this much of the last worker of a session. */
export interface PreviousWorker {
  /** This is its command line, or the host's default one with its known permission flags. */
  readonly args: ProcessLaunch['args'];
  /** The next worker gets these variables. */
  readonly env: Environment;
  /** True when it may have had limiting flags that `args` lacks. */
  readonly hasUnknownLimits: boolean;
  readonly transcript?: Transcript;
  /** Its footer showed this mode when agentmesh ended it in a pane. */
  readonly shownMode?: string;
  /** The transcript had this mark just before agentmesh ended it. */
  readonly lastMark?: number;
}

export interface Resumption {
  readonly command: string[];
  readonly args: string[];
  /** These flags cannot be repeated. */
  readonly dropped: string[];
  /** `isKept` is false for a stricter mode that stands in for one that cannot be known. */
  readonly mode?: { name: string; isKept: boolean };
  /** The proposal must also say these. */
  readonly notes?: Phrase[];
}
