import type { Agent } from 'node:http';
import { createRequire } from 'node:module';
import { isIP } from 'node:net';
import { Refusal } from '#phrases';
import { PRIVATE_NETWORK, tokenParts } from '#protocol';

const HANDSHAKE_TIMEOUT_MS = 10_000;

/** When a token pins its hub's certificate, nothing is written to a server with any other. */
export function pinnedAgent(url: URL, token: string): Agent | undefined {
  const { trust } = tokenParts(token);
  if (url.protocol !== 'https:' || !trust || trust === PRIVATE_NETWORK) return undefined;

  const load = createRequire(import.meta.url);
  const agent = new (load('node:https') as typeof import('node:https')).Agent({ keepAlive: true });
  const host = url.hostname.replace(/^\[|\]$/g, '');
  agent.createConnection = (_options, done) => {
    const socket = (load('node:tls') as typeof import('node:tls')).connect({
      host,
      port: Number(url.port || 443),
      servername: isIP(host) ? undefined : host,
      // The pin takes the place of an authority, a name and a date.
      rejectUnauthorized: false,
    });
    const fail = (error: Error): void => done?.(error, socket);
    socket.setTimeout(HANDSHAKE_TIMEOUT_MS, () => socket.destroy(new Error('no answer')));
    socket.once('error', fail).once('secureConnect', () => {
      if (pinOf(socket.getPeerCertificate()) !== trust)
        return void socket.destroy(new Refusal('certificate-not-pinned', { url: url.origin }));
      done?.(null, socket.off('error', fail).setTimeout(0).removeAllListeners('timeout'));
    });
    return undefined;
  };
  return agent;
}

export function pinOf({ fingerprint256 = '' }: { fingerprint256?: string }): string {
  return Buffer.from(fingerprint256.replaceAll(':', ''), 'hex').toString('base64url');
}
