import type { Response } from 'express';

export const JSON_LINES = 'application/x-ndjson';

/** Proxies and clients give up on a response that stays silent. */
const KEEP_ALIVE_MS = 15_000;

/** Blank lines mean nothing. A failure after the first line is written as the last. */
export async function streamLines<Part>(
  response: Response,
  produce: (write: (part: Part) => void) => Promise<void>,
): Promise<void> {
  response.type(JSON_LINES).setHeader('X-Accel-Buffering', 'no');
  const keepAlive = setInterval(() => response.write('\n'), KEEP_ALIVE_MS);
  try {
    await produce((part) => response.write(`${JSON.stringify(part)}\n`));
    response.end();
  } finally {
    clearInterval(keepAlive);
  }
}
