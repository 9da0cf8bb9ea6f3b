import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { Refusal } from '#phrases';
import { LIMITS } from '#protocol';
import type { ConfirmOptions } from '../options.js';
import { remark, voice } from '../output.js';
import { isYesOrNo } from '../question.js';
import { allOfStdin } from './read.js';
import { sourceOfStdin } from './source.js';

const { stdin } = process;
/** A pipe that may never be written to is given this long for its first byte. */
const FIRST_BYTE_MS = 300;
const NOTICEABLE_MS = 2000;

export async function pipedText(): Promise<string> {
  // UTF-16, which PowerShell writes, takes twice the room.
  const bytes = await allOfStdin(2 * LIMITS.textBytes + 2);
  const { getBOMEncoding, TextDecoder } = await import('@exodus/bytes/encoding-lite.js');
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal('stdin-not-utf8');
  }
}

/**
 * Reads what was piped to a command that has its text already. A script's own input is left to it, and
 * a yes or a no is left for the question, if one is to be asked.
 */
export async function pipedExtra({ yes }: ConfirmOptions): Promise<string> {
  const source = await sourceOfStdin();
  if (source === 'shared') remark(voice.say('stdin-shared'));
  if (source === 'none' || source === 'shared') return '';

  const waiting = setTimeout(() => remark(voice.say('stdin-awaited')), NOTICEABLE_MS);
  try {
    // At a terminal it is a person's pipeline, as into `sudo -u`; `ssh` leaves a pipe open for good.
    const willEnd = source === 'own' || (source === 'unclear' && process.stderr.isTTY);
    const start = await peek(willEnd ? undefined : FIRST_BYTE_MS);
    if (start === undefined) remark(voice.say('stdin-silent'));
    if (!start || (!yes && isOnlyYesOrNo(start))) return '';
    if (source === 'unclear') throw new Refusal('stdin-unclear');
    stdin.ref?.();
    return await pipedText();
  } finally {
    clearTimeout(waiting);
  }
}

/** Gives what has come first, and leaves it to be read. It gives nothing if the pipe is open and silent. */
async function peek(withinMs?: number): Promise<string | undefined> {
  const done = new AbortController();
  const { signal } = done;
  const hasNews = await Promise.race([
    once(stdin, 'readable', { signal }),
    once(stdin, 'end', { signal }),
    ...(withinMs ? [delay(withinMs, false, { signal })] : []),
  ]);
  done.abort();
  const chunk = stdin.read() as Buffer | null;
  if (chunk) stdin.unshift(chunk);
  // A pipe that is left open must not keep the command running.
  stdin.unref?.();
  return chunk?.toString() ?? (hasNews ? '' : undefined);
}

/** `yes` repeats its line, and the last repeat may be cut short. */
function isOnlyYesOrNo(text: string): boolean {
  const [first = '', ...others] = text.trim().split(/\r?\n/);
  return isYesOrNo(first) && others.every((line) => first.startsWith(line));
}
