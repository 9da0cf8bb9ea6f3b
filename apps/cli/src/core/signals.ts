import { once } from 'node:events';

/** The signal fires when the process is asked to stop. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => controller.abort());
  return controller.signal;
}

export async function signalled(): Promise<undefined> {
  await once(stopSignal(), 'abort');
}
