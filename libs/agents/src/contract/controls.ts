import type { Status } from '#protocol';
import type { Screen } from '#tmux';
import type { Launch } from './launch.js';

/**
 * These change how one running worker goes on. Each holds for that session alone and writes no
 * settings, so what the agent can do only by changing a user's defaults is an absent member.
 * The host changes nothing through them unless the worker is idle.
 */
export interface Controls {
  readonly commands?: Commands;
  readonly models?: Selector<Option>;
  readonly modes?: Selector<Mode>;
}

export interface Option {
  /** This is the agent's own name for it. */
  readonly name: string;
  readonly about?: string;
  /** People also call it by these. */
  readonly aliases?: readonly string[];
}

export interface Mode extends Option {
  /** A mode of a higher rank does more without asking. Where the current one is not known, it counts as 0. */
  readonly rank: number;
  /** It turns the agent's permission checks off, which needs the host's consent. */
  readonly bypasses?: true;
}

export interface Commands {
  /** The names have no slash. None opens a dialog, ends the worker, or switches its model or mode. */
  list(): Promise<Option[]>;
  /** `name` is one of `list`. It resolves on the agent's own evidence that it took the command. */
  run(name: string, args: string): Promise<CommandResult>;
}

export interface CommandResult {
  /** It began a turn, whose reply follows. */
  readonly startsTurn?: boolean;
  /** The agent printed this in answer. */
  readonly output?: string;
  /** It is still running and needs no more keys. This is how it ends. */
  readonly ending?: Promise<CommandResult>;
}

export interface Selector<Choice extends Option> {
  /** `current` is a name among the options, and is absent when it cannot be known just now. */
  list(): Promise<{ options: Choice[]; current?: string }>;
  /** The agent also takes a name that it does not list, as a gateway's own model. */
  readonly takesAnyName?: true;
  /**
   * It resolves on the agent's own evidence that this is in force. It refuses with `not-offered` if the
   * agent turned out not to have it, and throws `Obstructed` to wait if it has done nothing yet.
   */
  switchTo(name: string): Promise<void>;
}

/** The host gives controls this of a worker, whose process it has just checked. */
export interface WorkerAccess {
  /** Call this just before the first effect that is not a key. */
  begin(): void;
  /** Checks the command line that `words` makes of the worker's own, with its directory and variables. */
  launch(words: (original: readonly string[]) => string[]): Promise<Launch>;
  /** Absent when the worker is in no pane. */
  readonly keyboard?: Keyboard;
}

/** Each method checks again that the pane is this worker's. */
export interface Keyboard {
  look(): Promise<{ status: Status; screen: Screen }>;
  /** The caller has just seen what the key would go to. */
  press(bytes: string): Promise<void>;
  /**
   * Types a line into the empty prompt, submits it, and resolves to the first value that `evidence`
   * gives. Where Enter would take a completion, `isExact` must first see that the line's first word
   * alone is offered as it stands. If any of it fails, the prompt is left as it was found.
   */
  enter<Found>(
    line: string,
    evidence: () => Found | undefined | Promise<Found | undefined>,
    isExact?: (screen: Screen) => boolean,
  ): Promise<Found>;
}
