import { createInterface } from 'node:readline';
import { pipeline, Transform } from 'node:stream';
import { Refusal } from '#phrases';
import { LIMITS } from '#protocol';

const NEWLINE = 0x0a;

/** Reading stops as soon as there is too much. */
export async function allOfStdin(mostBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    bytes += chunk.length;
    if (bytes > mostBytes) throw new Refusal('stdin-too-long');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A line that goes on and on is refused, where readline would keep it all. */
export function pipedLines(): AsyncIterableIterator<string> {
  let unfinished = 0;
  const input = new Transform({
    transform(chunk: Buffer, _, done) {
      const end = chunk.lastIndexOf(NEWLINE);
      unfinished = end < 0 ? unfinished + chunk.length : chunk.length - end - 1;
      done(unfinished > 2 * LIMITS.textBytes ? new Refusal('stdin-too-long') : null, chunk);
    },
  });
  // The iterator throws whatever fails here.
  pipeline(process.stdin, input, () => {});
  const lines = createInterface({ input }).on('error', () => {});
  return lines[Symbol.asyncIterator]();
}
