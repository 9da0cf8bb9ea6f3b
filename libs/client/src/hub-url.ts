import { Refusal } from '#text';

export function isLoopback(hostname: string): boolean {
  return /^(localhost|127(\.\d+){3}|::1|\[::1\])$/.test(hostname);
}

/** Checks a hub's address. Tokens and transcripts never leave the machine unencrypted. */
export function hubUrl(address: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Refusal('url-invalid', { url: address });
  if (url.protocol === 'http:' && !isLoopback(url.hostname)) {
    throw new Refusal('url-unencrypted', { url: address });
  }
  // A reverse proxy may serve the hub beneath a path.
  if (!url.pathname.endsWith('/')) url.pathname += '/';
  return url;
}
