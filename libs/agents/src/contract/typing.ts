import type { Screen } from '#tmux';

export interface PromptBox {
  /** These are the visible rows of the draft. There are none when it shows only a placeholder. */
  readonly rows: readonly string[];
  /** True when there may be more above the visible rows. */
  readonly scrolled: boolean;
  /** This key sets the draft aside until the next message. It is absent if that would lose something. */
  readonly stashKey?: string;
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
  /** Pressed once, it ends the turn. */
  readonly interruptKey: string;
  /** Some agents take an Enter that comes soon after a paste as part of it. */
  readonly enterDelayMs?: number;
}
