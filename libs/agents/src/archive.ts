import type { Usage } from '#protocol';

/**
 * All that an agent has kept, read from the start onward for search and usage. It watches nothing
 * and remembers nothing, so any process can use it.
 */
export interface Archive {
  /** Those of every session and subagent, even a subagent whose parent is gone. */
  logs(): AsyncIterable<Log>;
  /** A session's own, given the path of its transcript. */
  logOf(localId: string, path: string): Promise<Log | undefined>;
  /** Roughly how many bytes follow the cursor. Nothing if the log was cut or replaced since. */
  backlog(log: Log, cursor: string): Promise<number | undefined>;
  /** A megabyte or so of what follows the cursor, or of the start if that no longer holds. */
  read(log: Log, cursor: string | undefined): Promise<Batch>;
}

/** What one session or subagent has written. */
export interface Log {
  /** For a file, its path. */
  readonly key: string;
  /** Changes whenever the content does. */
  readonly stamp: string;
  readonly bytes: number;
  /** Of two logs that hold the same response, the older one made it. */
  readonly createdAt: number;
}

/** What a log says of itself. A batch has only the members that it found. */
export interface Provenance {
  /** For a subagent, its parent's. */
  localId?: string;
  isSubagent?: boolean;
  /** The id of the call that started this subagent. */
  call?: string;
  cwd?: string;
  movedTo?: string;
  /** The id under which another adapter may find the very same session. */
  twin?: string;
  /** The tokens in the model's context; 0 after a compaction, until the next response. */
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
  /** For an edit, the paths of the files. */
  readonly text: string;
  readonly at?: number;
  /** Set on a call that starts a subagent. */
  readonly call?: string;
}

/** `input` is only what was neither read from a cache nor written to one. */
export interface ModelResponse extends Usage {
  /** The same wherever the agent repeats or copies this response. */
  readonly key: string;
  readonly at: number;
  readonly model?: string;
  /** True when the record itself says that another session made it. */
  readonly isCopy?: boolean;
}
