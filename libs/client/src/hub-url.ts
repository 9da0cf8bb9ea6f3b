import { Refusal } from '#phrases';
import { PRIVATE_NETWORK, tokenParts } from '#protocol';
import type { Credentials } from './credentials.js';

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\])$/.test(hostname);
}

/** A URL has brackets around an IPv6 address, and a socket takes none. */
export function bareHost(hostname: string): string {
  return hostname.replace(/[[\]]/g, '');
}

export function portOf({ port, protocol }: URL): number {
  return Number(port || (protocol === 'https:' ? 443 : 80));
}

/** Checks a hub's address. Tokens and transcripts never leave the machine unencrypted. */
export function hubUrl({ url: address, token }: Credentials): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Refusal('url-invalid', { url: address });
  const isPrivate = isLoopback(url.hostname) || tokenParts(token).trust === PRIVATE_NETWORK;
  if (url.protocol === 'http:' && !isPrivate) {
    throw new Refusal('url-unencrypted', { url: address });
  }
  // A reverse proxy may serve the hub beneath a path.
  if (!url.pathname.endsWith('/')) url.pathname += '/';
  return url;
}
