import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { ConsultEvent, Consulting, Launch } from '#agents';

type Ending = Extract<ConsultEvent, { usage: unknown } | { error: unknown }> & {
  isSummarised?: boolean;
};

const KILL_AFTER_MS = 3000;

/** Runs one fork to its end, and does not return while its process lives. */
export async function runFork(
  { file, args, cwd, env }: Launch,
  input: string,
  read: Consulting['read'],
  onText: (text: string) => void,
  signal: AbortSignal,
): Promise<Ending> {
  signal.throwIfAborted();
  const child = spawn(file, args, { cwd, env });
  const closed = once(child, 'close');
  const stop = (): void => {
    child.kill('SIGTERM');
    setTimeout(() => child.kill('SIGKILL'), KILL_AFTER_MS).unref();
  };
  signal.addEventListener('abort', stop);

  let errors = '';
  let isSummarised = false;
  let ending: Ending | undefined;
  child.stderr
    .setEncoding('utf8')
    .on('data', (text: string) => (errors = (errors + text).slice(-500)));
  child.stdin.on('error', () => {}).end(input);
  createInterface({ input: child.stdout }).on('line', (line) => {
    try {
      const event = read(line);
      if (event && 'text' in event) onText(event.text);
      else if (event && 'isSummarised' in event) isSummarised = true;
      else ending = event ?? ending;
    } catch {
      // A fork that was stopped may leave half a line.
    }
  });

  const [code] = await closed.finally(() => signal.removeEventListener('abort', stop));
  signal.throwIfAborted();
  if (ending) return { ...ending, isSummarised };
  return { error: errors.trim() || `exit status ${String(code)}`, isTooLong: false };
}
