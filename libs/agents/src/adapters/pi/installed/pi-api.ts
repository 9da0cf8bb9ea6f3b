// The extension uses this part of the API of Pi 0.73.1, whose own types come only with all of Pi.

interface Events {
  session_start: { reason: string };
  session_shutdown: unknown;
  session_before_compact: unknown;
  agent_start: unknown;
  agent_end: unknown;
  message_start: Events['message_end'];
  message_end: { message: { role: string; content: unknown } };
}

export interface PiContext {
  readonly cwd: string;
  readonly sessionManager: {
    getSessionFile(): string | undefined;
    getSessionId(): string;
    getEntries(): { message?: { role: string } }[];
  };
  readonly ui: { getEditorText(): string; setEditorText(text: string): void };
  /** This is the running turn's. */
  readonly signal?: AbortSignal;
  isIdle(): boolean;
  hasPendingMessages(): boolean;
  compact(options: {
    customInstructions?: string;
    onComplete(): void;
    onError(error: Error): void;
  }): void;
}

export interface PiApi {
  registerFlag(name: string, flag: { type: 'string'; description: string }): void;
  getFlag(name: string): string | undefined;
  setSessionName(name: string): void;
  sendUserMessage(text: string, options: { deliverAs: 'steer' }): void;
  getCommands(): { name: string; description?: string; source: string }[];
  on<Name extends keyof Events>(
    name: Name,
    handle: (event: Events[Name], context: PiContext) => void | Promise<void>,
  ): void;
}
