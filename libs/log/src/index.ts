import { masked } from '#secrets';
import { oneLine } from '#text';

export interface Log {
  readonly info: (message: string, fields?: Record<string, string | number>) => void;
  readonly warn: (message: string) => void;
  /** Logs a failure that keeps recurring only once a minute. */
  readonly failure: (doing: string, error: unknown) => void;
  /** For timers and events, where an exception would end the process. */
  readonly guard: (doing: string, work: () => void) => void;
}

const REPEAT_MS = 60_000;

/** Writes to stderr: JSON lines, or plain ones to a terminal. Never pass it a secret or text from a transcript. */
export function createLog(part: string): Log {
  const recent = new Set<string>();
  const write = (level: string, text: string, fields = {}): void => {
    const [time, message] = [new Date().toISOString(), masked(oneLine(text))];
    const line = process.stderr.isTTY
      ? [
          `${time} ${level} ${part}: ${message}`,
          ...Object.entries(fields).map((field) => field.join('=')),
        ].join(' ')
      : JSON.stringify({ time, level, part, message, ...fields });
    process.stderr.write(`${line}\n`);
  };
  const failure = (doing: string, error: unknown): void => {
    const message = `${doing}: ${causeOf(error)}`;
    if (recent.has(message)) return;
    recent.add(message);
    setTimeout(() => recent.delete(message), REPEAT_MS).unref();
    write('warn', message);
  };
  return {
    info: (message, fields) => write('info', message, fields),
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

function causeOf(error: unknown): string {
  // A parser quotes what it could not read, which may be a transcript.
  if (error instanceof SyntaxError) return 'what was read could not be parsed';
  return error instanceof Error ? error.message : String(error);
}
