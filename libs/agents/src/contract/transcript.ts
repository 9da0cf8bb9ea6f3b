import type { Message, MessagePage, PageQuery } from '#protocol';

/** The cost of each method depends on what it returns, not on the size of the transcript. */
export interface Transcript {
  readonly path: string;
  /** Without this, the next read of a compressed transcript blocks while that is unpacked. */
  prepare?(): Promise<void>;
  page(query: PageQuery): MessagePage;
  /** A page cuts long messages, but this never does. */
  message(id: string): Message | undefined;
  /** Estimates how much an agent would load to resume the session. */
  bytes(): number;
  /** Returns the present end, for `promptsSince`. */
  mark(): number;
  /** Returns what the agent accepted as typed by a person, including what it has only queued. */
  promptsSince(mark: number): string[];
  /** Returns those of them that the model has been given, which leaves out what is only queued. */
  deliveredSince(mark: number): string[];
}
