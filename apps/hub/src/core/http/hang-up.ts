import type { Response } from 'express';

/** Fires when the client leaves before the response is complete, or after the timeout. */
export function hangUp(response: Response, timeoutMs?: number): AbortSignal {
  const controller = new AbortController();
  const timer =
    timeoutMs === undefined ? undefined : setTimeout(() => controller.abort(), timeoutMs);
  response.once('close', () => {
    clearTimeout(timer);
    if (!response.writableEnded) controller.abort();
  });
  return controller.signal;
}
