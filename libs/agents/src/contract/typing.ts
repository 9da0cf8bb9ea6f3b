import type { Screen } from '#tmux';

export interface PromptBox {
  /** These are the visible rows of the draft. There are none when it shows only a placeholder. */
  readonly rows: readonly string[];
  /** True when there may be more above the visible rows. */
  readonly scrolled: boolean;
  /** True when the `stash` key would set the draft aside and lose nothing. */
  readonly canStash?: boolean;
}

/** These are the bytes of each key as the user has bound it. One that nothing can press is absent. */
export interface Keys {
  readonly submit?: string;
  readonly interrupt?: string;
  /** It closes a dialog, in which the key that interrupts may do nothing. */
  readonly cancel?: string;
  /** It empties the prompt in any editing mode. Pressed twice in a row, it may end the agent. */
  readonly clear?: string;
  /** It sets the draft aside until the next message, and in an empty prompt brings it back. */
  readonly stash?: string;
}

export interface Typing {
  /** Returns where an agent that searches for mentions looks besides its project, as written. */
  readonly addedDirectories?: (worker: {
    args: readonly string[];
    cwd: string;
    transcriptPath?: string;
  }) => string[];
  /** Splits the text so that the prompt shows the text itself and not a placeholder. */
  pastes(text: string): string[];
  /** Returns nothing when anything else has the keyboard, such as a dialog. */
  promptBox(screen: Screen): PromptBox | undefined;
  /**
   * Returns the box even beneath a dialog, where text in it keeps Enter from that dialog. An agent
   * needs this if its sessions can have `typesMidTurn`.
   */
  readonly filledBox?: (screen: Screen) => PromptBox | undefined;
  /** Reads the user's bindings as they hold for a worker that started at that time. */
  keys(startedAt: number): Keys;
  /** Returns the key that ends an editing mode, while the screen shows one in which no key interrupts. */
  readonly keyBeforeInterrupt?: (screen: Screen) => string | undefined;
  /** Returns the reason, if a hook of the user's has turned a message away since the mark. */
  readonly rejectionSince?: (transcriptPath: string, mark: number) => string | undefined;
  /** Some agents take an Enter that comes soon after a paste as part of it. */
  readonly enterDelayMs?: number;
}
