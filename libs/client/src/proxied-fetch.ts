import type { Agent } from 'undici';
import { Refusal } from '#phrases';
import { proxyFor } from './proxy.js';

let dispatcher: Agent | undefined;

/** This is `fetch`, through the proxy that the environment names. A proxy's failure is a Refusal. */
export async function proxiedFetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
  if (!proxyFor(new URL(url))) return fetch(url, init);
  const tunnel = await import('./tunnel.js');
  dispatcher ??= tunnel.dispatcherFor(proxyFor);
  try {
    // A dispatcher fits only the `fetch` of its own version, which Node's may not be.
    return (await tunnel.fetch(url, { ...(init as object), dispatcher })) as unknown as Response;
  } catch (error) {
    const { cause } = error as Error;
    throw cause instanceof Refusal ? cause : error;
  }
}
