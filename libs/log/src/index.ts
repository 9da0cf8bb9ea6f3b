import { inert } from '#text';

export interface Log {
  readonly info: (message: string) => void;
  readonly warn: (message: string) => void;
  /** Logs a failure that keeps recurring only once a minute. */
  readonly failure: (doing: string, error: unknown) => void;
  /** For timers and events, where an exception would end the process. */
  readonly guard: (doing: string, work: () => void) => void;
}

const REPEAT_MS = 60_000;

/** Writes to stderr. Never pass it a secret or text from a transcript. */
export function createLog(part: string): Log {
  const recent = new Set<string>();
  const write = (level: string, message: string): void => {
    process.stderr.write(`${new Date().toISOString()} ${level} ${part}: ${inert(message)}\n`);
  };
  const failure = (doing: string, error: unknown): void => {
    const message = `${doing}: ${error instanceof Error ? error.message : String(error)}`;
    if (recent.has(message)) return;
    recent.add(message);
    setTimeout(() => recent.delete(message), REPEAT_MS).unref();
    write('warn', message);
  };
  return {
    info: (message) => write('info', message),
    warn: (message) => write('warn', message),
    failure,
    guard(doing, work) {
      try {
        work();
      } catch (error) {
        failure(doing, error);
      }
    },
  };
}
