import { setTimeout as delay } from 'node:timers/promises';

/** Gives the first truthy result, or nothing after the timeout. It asks less often as time passes. */
export async function poll<Result>(
  timeoutMs: number,
  check: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  const startedAt = performance.now();
  for (;;) {
    const result = await check();
    const elapsed = performance.now() - startedAt;
    if (result) return result;
    if (elapsed > timeoutMs) return undefined;
    await delay(Math.min(10 + elapsed / 5, 200));
  }
}
