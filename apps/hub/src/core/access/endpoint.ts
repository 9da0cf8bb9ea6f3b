import { X509Certificate } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import { createSecureContext } from 'node:tls';
import { isLoopback, pinOf, type Credentials } from '#client';
import { expandHome, Home, LiveSettings, writePrivate, type Settings } from '#config';
import { Refusal } from '#phrases';
import { PRIVATE_NETWORK, withTrust } from '#protocol';

export type Peer = Pick<IncomingMessage, 'headers' | 'socket'>;
type HubSettings = Settings['hub'];
type KeyPair = { cert: Buffer; key: Buffer };

const CERTIFICATE_YEARS = 20;

/** Knows where the hub listens, and how those who connect can tell that it is the hub. */
export class Endpoint {
  /** Until the hub listens, this is the port that was asked for, which may be 0. */
  port: number;

  private constructor(
    private readonly live: LiveSettings,
    /** These are the settings at the start, since a later edit does not move the listener. */
    readonly settings: HubSettings,
    /** This is absent for plain HTTP. */
    readonly tls?: KeyPair,
  ) {
    this.port = settings.port;
  }

  /** The hub uses plain HTTP only on loopback, or where the settings say that something else encrypts. */
  static async for(live: LiveSettings, flags: Partial<HubSettings>, home: Home): Promise<Endpoint> {
    const hub = { ...live.current.hub, ...flags };
    if (hub.tls_cert || hub.tls_key) return new Endpoint(live, hub, suppliedPair(hub));
    if (isLoopback(hub.listen) || hub.encrypted_by) return new Endpoint(live, hub);
    return new Endpoint(live, hub, await ownPair(home.hub('certificate.pem')));
  }

  /** Every token that the hub issues carries this. A supplied certificate gets renewed, and so is not pinned. */
  get trust(): string | undefined {
    if (this.settings.encrypted_by === 'network') return PRIVATE_NETWORK;
    return this.settings.tls_cert || this.settings.encrypted_by ? undefined : this.pin;
  }

  /** Clients on this machine reach the hub by an address that no certificate names, so they pin it. */
  local(token: string): Credentials {
    const host = this.isEverywhere ? '127.0.0.1' : this.settings.listen;
    return {
      url: this.urlAt(host),
      token: withTrust(token, this.pin ?? (isLoopback(host) ? undefined : PRIVATE_NETWORK)),
    };
  }

  /** Other machines reach the hub at this address. */
  get publicUrl(): string {
    const { public_url } = this.live.current.hub;
    if (public_url) return public_url.replace(/\/$/, '');
    if (!this.isEverywhere) return this.urlAt(this.settings.listen);
    const outward = Object.values(networkInterfaces())
      .flat()
      .find((each) => each?.family === 'IPv4' && !each.internal);
    return this.urlAt(outward?.address ?? hostname());
  }

  /** A proxy adds the last entry of the header. Anybody else could write what they like in it. */
  addressOf({ headers, socket: { remoteAddress = '' } }: Peer): string {
    const isProxy = this.settings.encrypted_by === 'proxy' || isLoopback(remoteAddress);
    const forwarded = String(headers['x-forwarded-for'] ?? '')
      .split(',')
      .at(-1)!
      .trim();
    return isProxy && isIP(forwarded) ? forwarded : remoteAddress;
  }

  private get pin(): string | undefined {
    return this.tls && pinOf(new X509Certificate(this.tls.cert));
  }

  private get isEverywhere(): boolean {
    return this.settings.listen === '0.0.0.0' || this.settings.listen === '::';
  }

  private urlAt(host: string): string {
    return `${this.tls ? 'https' : 'http'}://${host.includes(':') ? `[${host}]` : host}:${this.port}`;
  }
}

function suppliedPair({ tls_cert, tls_key }: HubSettings): KeyPair {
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

/** The hub's own certificate is made once and kept, because every token pins it. */
async function ownPair(path: string): Promise<KeyPair> {
  if (!existsSync(path)) {
    const { generate } = await import('selfsigned');
    const made = await generate([{ name: 'commonName', value: 'agentmesh' }], {
      keyType: 'ec',
      algorithm: 'sha256',
      notAfterDate: new Date(Date.now() + CERTIFICATE_YEARS * 365 * 86_400_000),
    });
    await writePrivate(path, `${made.cert}\n${made.private}\n`);
  }
  const both = readFileSync(path);
  return { cert: both, key: both };
}
