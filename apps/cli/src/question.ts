import { createInterface } from 'node:readline';
import { fold } from '#protocol';

/** Kept between questions, since it reads ahead of the answer that was asked for. */
let piped: AsyncIterator<string, undefined> | undefined;

/** One line from the person; nothing if the input ends without one. A secret is not echoed. */
export async function ask(question: string, isSecret = false): Promise<string | undefined> {
  process.stderr.write(question);
  const answer = process.stdin.isTTY ? await typedLine(isSecret) : await pipedLine();
  if (isSecret || !process.stdin.isTTY) process.stderr.write('\n');
  return answer;
}

export function isYes(answer: string): boolean {
  return /^(y|yes|是|确认)$/.test(fold(answer).trim());
}

/** Enter alone agrees. With nobody there to answer, the answer is no. */
export async function agrees(question: string): Promise<boolean> {
  const answer = await ask(`${question} [Y/n] `);
  return answer !== undefined && isYes(answer.trim() || 'y');
}

async function typedLine(isSecret: boolean): Promise<string | undefined> {
  // As a terminal with no output, readline takes the keys and shows none of them.
  const lines = createInterface({ input: process.stdin, terminal: isSecret });
  const { value } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  return value as string | undefined;
}

async function pipedLine(): Promise<string | undefined> {
  if (!piped && process.stdin.readableEnded) return undefined;
  piped ??= createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  // A pipe that is left open must not keep the command running after its last question.
  process.stdin.ref?.();
  return (await piped.next().finally(() => process.stdin.unref?.())).value;
}
