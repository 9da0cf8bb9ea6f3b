import { createInterface } from 'node:readline';

/** One line from the person; nothing if the input ends without one. A secret is not echoed. */
export async function ask(question: string, isSecret = false): Promise<string | undefined> {
  process.stderr.write(question);
  // As a terminal with no output, readline takes the keys and shows none of them.
  const lines = createInterface({
    input: process.stdin,
    terminal: isSecret && process.stdin.isTTY,
  });
  const { value } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (isSecret || !process.stdin.isTTY) process.stderr.write('\n');
  return value as string | undefined;
}
