import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';
import { Injectable } from '@nestjs/common';
import { parse } from 'cookie';
import { isLoopback } from '#client';
import { LiveSettings } from '#config';
import { Refusal } from '#phrases';
import { Database } from '#sqlite';
import { hubIdentity } from '../store/hub.repository.js';

/** A browser sends its cookie to whoever asks, so a request that uses one must come from our own page. */
@Injectable()
export class Browsers {
  /** Cookies ignore ports, so two hubs on one machine need different names. */
  readonly cookieName: string;

  constructor(
    private readonly settings: LiveSettings,
    database: Database,
  ) {
    this.cookieName = `agentmesh-${hubIdentity(database).id}`;
  }

  /** The bearer token, or else the cookie's. */
  tokenIn(headers: IncomingHttpHeaders, method: string): string | undefined {
    if (headers.authorization) return /^Bearer (\S+)$/i.exec(headers.authorization)?.[1];
    const token = parse(headers.cookie ?? '')[this.cookieName];
    if (token) this.assertOwnPage(headers, method);
    return token;
  }

  /** A name that merely resolves to this machine, as in DNS rebinding, is not ours. */
  assertOwnHost({ host = '' }: IncomingHttpHeaders): void {
    const { listen, public_url } = this.settings.current.hub;
    const name = URL.canParse(`http://${host}`) ? new URL(`http://${host}`).hostname : '';
    const isOurs =
      isLoopback(name) ||
      isIP(name.replace(/^\[|\]$/g, '')) ||
      name === listen ||
      name === hostname().toLowerCase() ||
      (public_url && name === new URL(public_url).hostname);
    if (!isOurs) throw new Refusal('foreign-origin', { address: host });
  }

  /** Browsers name the origin on everything but a page's GET of its own site. */
  assertOwnPage(headers: IncomingHttpHeaders, method: string): void {
    this.assertOwnHost(headers);
    const { origin, host } = headers;
    const { public_url } = this.settings.current.hub;
    const own = [`http://${host}`, `https://${host}`, public_url && new URL(public_url).origin];
    if (origin ? !own.includes(origin) : method !== 'GET')
      throw new Refusal('foreign-origin', { address: origin ?? '?' });
  }
}
