import { once } from 'node:events';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import type { FileResult, Page, Result } from '#protocol';

/** Proxies and clients give up on a response that stays silent. */
const KEEP_ALIVE_MS = 15_000;

export async function sendResult(
  response: Response,
  { form, mediaType }: Result,
  value: unknown,
): Promise<void> {
  if (form === 'lines') return sendLines(response.type(mediaType), value as AsyncIterable<object>);
  if (form === 'file') return sendFile(response, mediaType, value as FileResult);
  if (form !== 'page') return void response.json(value);
  const { items, total } = value as Page<unknown>;
  response.setHeader('X-Total-Count', total).json(items);
}

/** Blank lines mean nothing. */
async function sendLines(response: Response, parts: AsyncIterable<object>): Promise<void> {
  response.setHeader('X-Accel-Buffering', 'no');
  const keepAlive = setInterval(() => response.write('\n'), KEEP_ALIVE_MS);
  try {
    for await (const part of parts) response.write(`${JSON.stringify(part)}\n`);
    response.end();
  } finally {
    clearInterval(keepAlive);
  }
}

async function sendFile(
  response: Response,
  mediaType: string,
  { content, name }: FileResult,
): Promise<void> {
  const parts = Readable.from(content, { highWaterMark: 1 });
  // Until there is something to send, a failure can still be an ordinary refusal.
  await once(parts, 'readable');
  if (name) response.attachment(name);
  await pipeline(parts, response.type(mediaType));
}
