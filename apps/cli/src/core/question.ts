import { openSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { ReadStream } from 'node:tty';
import { fold } from '#protocol';
import { pipedLines } from './stdin/read.js';

/** It is kept between questions, since it reads ahead of the line that was asked for. */
let piped: AsyncIterator<string, undefined> | undefined;

/** Gives one line from the person, or nothing if the input ends without one. A secret is not echoed. */
export async function ask(question: string, isSecret = false): Promise<string | undefined> {
  process.stderr.write(question);
  const terminal = process.stdin.isTTY ? process.stdin : terminalBehindPipe();
  const line = terminal ? await typedLine(terminal, isSecret) : await pipedLine();
  if (terminal !== process.stdin) terminal?.destroy();
  if (isSecret || !terminal) process.stderr.write('\n');
  return line;
}

export function isYes(line: string): boolean {
  return /^(y|yes|是|确认)$/.test(fold(line).trim());
}

export function isYesOrNo(line: string): boolean {
  return isYes(line) || /^(n|no|否|取消)$/.test(fold(line).trim());
}

/** Enter alone agrees. Input that has ended does not. */
export async function agrees(question: string): Promise<boolean> {
  const line = await ask(`${question} [Y/n] `);
  return line !== undefined && isYes(line.trim() || 'y');
}

/** Once a pipe has given the text, the person who sees the question can still reply. */
function terminalBehindPipe(): ReadStream | undefined {
  if (piped || !process.stdin.readableEnded || !process.stderr.isTTY) return undefined;
  try {
    return new ReadStream(openSync('/dev/tty', 'r'));
  } catch {
    return undefined;
  }
}

async function typedLine(input: ReadStream, isSecret: boolean): Promise<string | undefined> {
  // As a terminal with no output, readline takes the keys and shows none of them.
  const lines = createInterface({ input, terminal: isSecret });
  const { value } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return value as string | undefined;
}

async function pipedLine(): Promise<string | undefined> {
  if (!piped && process.stdin.readableEnded) return undefined;
  piped ??= pipedLines();
  // A pipe that is left open must not keep the command running after its last question.
  process.stdin.ref?.();
  return (await piped.next().finally(() => process.stdin.unref?.())).value;
}
