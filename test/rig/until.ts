import { setTimeout as delay } from 'node:timers/promises';

type Truthy<Value> = Exclude<Value, false | 0 | '' | null | undefined>;

/** Waits for the check to give something truthy. A check that throws is simply not met yet. */
export async function until<Value>(
  check: () => Value | Promise<Value>,
  { timeoutMs = 45_000, context }: { timeoutMs?: number; context?: () => string } = {},
): Promise<Truthy<Value>> {
  const deadline = Date.now() + timeoutMs;
  const failure = new Error(`Never came true: ${check.toString()}`);
  for (;;) {
    try {
      const value = await check();
      if (value) return value as Truthy<Value>;
    } catch (error) {
      failure.cause = error;
    }
    if (Date.now() > deadline) {
      failure.message += `\n${context?.() ?? ''}`;
      throw failure;
    }
    await delay(25);
  }
}
