import { readFileSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createSecureContext } from 'node:tls';
import type { INestApplication } from '@nestjs/common';
import { isLoopback } from '#client';
import { expandHome, type Settings } from '#config';
import { Refusal } from '#text';

type HubSettings = Settings['hub'];

/** Nothing for plain HTTP, which is allowed only where no other machine can connect. */
export function tlsOptions({
  listen,
  tls_cert,
  tls_key,
}: HubSettings): { cert: Buffer; key: Buffer } | undefined {
  if (!tls_cert && !tls_key) {
    if (!isLoopback(listen)) throw new Refusal('listen-unencrypted', { address: listen });
    return undefined;
  }
  try {
    if (!tls_cert || !tls_key) throw new Error('only one of the two is set');
    const pair = {
      cert: readFileSync(expandHome(tls_cert)),
      key: readFileSync(expandHome(tls_key)),
    };
    createSecureContext(pair);
    return pair;
  } catch (error) {
    throw new Refusal('tls-unusable', { cause: (error as Error).message });
  }
}

/** Gives the address at which clients on this machine reach the hub. */
export async function listen(application: INestApplication, hub: HubSettings): Promise<string> {
  try {
    await application.listen(hub.port, hub.listen);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') throw new Refusal('port-taken', { port: hub.port });
    throw new Refusal('cannot-listen', {
      address: `${hub.listen}:${hub.port}`,
      cause: code ?? message,
    });
  }
  const { port } = (application.getHttpServer() as Server).address() as AddressInfo;
  const isEverywhere = hub.listen === '0.0.0.0' || hub.listen === '::';
  const host = isEverywhere
    ? 'localhost'
    : hub.listen.includes(':')
      ? `[${hub.listen}]`
      : hub.listen;
  if (!hub.tls_cert) return `http://${host}:${port}`;
  // A certificate is good only for the names in it.
  return hub.public_url?.replace(/\/$/, '') ?? `https://${host}:${port}`;
}
