import type { Usage } from '#protocol';

/**
 * An archive is all that an agent has kept, read from the start onward for search and usage. It
 * watches nothing and remembers nothing, so any process can use it.
 */
export interface Archive {
  /** Yields the log of every session and subagent, even a subagent whose parent is gone. */
  logs(): AsyncIterable<Log>;
  /** Returns a session's own log, given the path of its transcript. */
  logOf(localId: string, path: string): Promise<Log | undefined>;
  /** Estimates the bytes after the cursor, or gives nothing if the log was cut or replaced since. */
  backlog(log: Log, cursor: string): Promise<number | undefined>;
  /** Reads a megabyte or so of what follows the cursor, or of the start if that no longer holds. */
  read(log: Log, cursor: string | undefined): Promise<Batch>;
}

/** A log is what one session or subagent has written. */
export interface Log {
  /** The key of a file is its path. */
  readonly key: string;
  /** The stamp changes whenever the content does. */
  readonly stamp: string;
  readonly bytes: number;
  /** Of two logs that hold the same response, the older one made it. */
  readonly createdAt: number;
}

/** This is what a log says of itself. A batch has only the members that it found. */
export interface Provenance {
  /** A subagent's log has its parent's id. */
  localId?: string;
  isSubagent?: boolean;
  /** The call with this id started the subagent. */
  call?: string;
  cwd?: string;
  movedTo?: string;
  /** Another adapter may find the very same session under this id. */
  twin?: string;
  /** The model's context holds this many tokens. It is 0 from a compaction until the next response. */
  context?: number;
  /** It is 0 where only the model's name can tell. */
  window?: number;
  model?: string;
  /** The session's own model last responded then. */
  respondedAt?: number;
  /** These are the latest that the log gives, one for each limit and period. */
  quotas?: Quota[];
}

/** This is how much of a subscription's allowance was used at some time. */
export interface Quota {
  /** An agent is signed in to one account for each of its folders, so this is that folder. */
  readonly account: string;
  /** It names an allowance other than the account's main one, such as that of one model. */
  readonly limit?: string;
  /** The allowance is for a period of this length. */
  readonly hours: number;
  readonly percent: number;
  readonly resetsAt?: number;
  readonly at: number;
}

export interface Batch {
  /** True when it starts the log afresh, so that all read of it before is void. */
  readonly isFirst: boolean;
  readonly isLast: boolean;
  readonly cursor: string;
  readonly provenance: Provenance;
  readonly passages: Passage[];
  readonly responses: ModelResponse[];
}

export interface Passage {
  readonly message: string;
  readonly kind: 'prompt' | 'reply' | 'edit';
  /** The text of an edit is the paths of its files. */
  readonly text: string;
  readonly at?: number;
  /** This is set on a call that starts a subagent. */
  readonly call?: string;
}

/** `input` is only what was neither read from a cache nor written to one. */
export interface ModelResponse extends Usage {
  /** The key is the same wherever the agent repeats or copies this response. */
  readonly key: string;
  readonly at: number;
  readonly model?: string;
  /** True when the record itself says that another session made it. */
  readonly isCopy?: boolean;
  /** This part of `cacheWrite` is kept for an hour, which costs more. */
  readonly hourCacheWrite?: number;
  /** True when it was served in a faster mode, which costs more. */
  readonly isFast?: boolean;
  /** Where the counts are sums over several requests, the longest had this many tokens, or 0 if unknown. */
  readonly requestSize?: number;
}
