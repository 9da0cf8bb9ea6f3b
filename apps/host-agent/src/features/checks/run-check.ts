import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setImmediate as yieldToEventLoop, setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import type { Launch } from '#agents';
import { phrase, Refusal } from '#phrases';
import type { Outcome } from '#protocol';
import { masked } from '#secrets';
import { inert } from '#text';

const TAIL = { chars: 2000, lines: 30 };
/** More is kept than is shown, so that a key which the cut would halve is still masked whole. */
const KEPT_CHARS = 4 * TAIL.chars;
const DRAIN_MS = 1000;

export async function runCheck(
  command: string,
  where: Pick<Launch, 'cwd' | 'env'>,
  timeoutSeconds: number,
  stopping: AbortSignal,
): Promise<Outcome> {
  const startedAt = Date.now();
  // The check gets a process group of its own, so that whatever it starts can be ended with it.
  const child = spawn('/bin/sh', ['-c', `exec 2>&1\n${command}`], {
    ...where,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  let printed = '';
  child.stdout
    .setEncoding('utf8')
    .on('data', (text: string) => (printed = (printed + text).slice(-KEPT_CHARS)));
  const drained = once(child.stdout, 'close');
  await once(child, 'spawn');

  const overdue = timeLimit(timeoutSeconds * 1000).then(() => []);
  const [code, signal] = await Promise.race([
    once(child, 'exit', { signal: stopping }).catch(() => []),
    overdue,
  ]);
  try {
    process.kill(-child.pid!, 'SIGKILL');
  } catch {
    // Nothing was left of it.
  }
  await Promise.race([drained, timeLimit(DRAIN_MS)]);
  child.stdout.destroy();

  const status = (code ?? signal) as number | string | undefined;
  if (status === undefined && stopping.aborted) throw new Refusal('check-stopped');
  const output = masked(inert(stripVTControlCharacters(printed)))
    .trimEnd()
    .split('\n')
    .slice(-TAIL.lines)
    .join('\n')
    .slice(-TAIL.chars)
    .toWellFormed();
  const seconds = Math.round((Date.now() - startedAt) / 1000);
  if (status === 0) return { state: 'done', reason: phrase('check-passed', { seconds }), output };
  return {
    state: 'failed',
    reason:
      status === undefined
        ? phrase('check-timed-out', { seconds })
        : phrase('check-failed', { status, seconds }),
    output,
  };
}

/** A process that was held up runs its timers before it hears what happened meanwhile, so that comes first here. */
async function timeLimit(ms: number): Promise<void> {
  await delay(ms, undefined, { ref: false });
  await yieldToEventLoop();
}
