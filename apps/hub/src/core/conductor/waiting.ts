/** Runs `wait` with a signal that fires after that many seconds, or when the caller leaves. */
export async function waitingAtMost<Value>(
  seconds: number,
  left: AbortSignal,
  wait: (over: AbortSignal) => Promise<Value>,
): Promise<Value> {
  if (seconds === 0) return wait(AbortSignal.abort());
  // `AbortSignal.timeout` would be collected before it fires, since `any` holds it only weakly.
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), seconds * 1000);
  try {
    return await wait(AbortSignal.any([left, late.signal]));
  } finally {
    clearTimeout(timer);
  }
}
