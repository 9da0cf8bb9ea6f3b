// The extension uses this part of the API of Pi 0.73.1, whose own types come only with all of Pi.

interface Events {
  session_start: { reason: string };
  agent_start: unknown;
  agent_end: unknown;
  message_end: { message: { role: string; content: unknown } };
}

export interface PiContext {
  readonly cwd: string;
  readonly sessionManager: {
    getSessionFile(): string | undefined;
    getSessionId(): string;
    getEntries(): { message?: { role: string } }[];
  };
  isIdle(): boolean;
}

export interface PiApi {
  registerFlag(name: string, flag: { type: 'string'; description: string }): void;
  getFlag(name: string): string | undefined;
  setSessionName(name: string): void;
  on<Name extends keyof Events>(
    name: Name,
    handle: (event: Events[Name], context: PiContext) => void,
  ): void;
}
