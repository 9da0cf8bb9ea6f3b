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
  window?: number;
  model?: string;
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
}
