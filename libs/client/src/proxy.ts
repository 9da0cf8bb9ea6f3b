import { BlockList, isIP } from 'node:net';
import { Refusal } from '#phrases';
import { bareHost, isLoopback, portOf } from './hub-url.js';

/** In a container, these name the machine that it runs on. */
const CONTAINERS_MACHINE = /^host\.(docker|containers)\.internal$/;

export function isThisMachine({ hostname }: URL): boolean {
  return isLoopback(hostname) || CONTAINERS_MACHINE.test(hostname);
}

/**
 * Gives the proxy that the environment names for this address, reading the variables as curl does.
 * Plain HTTP has none: it is safe only within its encrypted network, and even a proxy on this machine
 * may pass it on to one outside.
 */
export function proxyFor(url: URL, env = process.env): URL | undefined {
  const read = (name: string): string => (env[name] || env[name.toUpperCase()] || '').trim();
  const given = read('https_proxy');
  if (!given || url.protocol !== 'https:' || isThisMachine(url)) return undefined;
  const exceptions = read('no_proxy')
    .toLowerCase()
    .split(/[\s,]+/);
  if (exceptions.some((entry) => entry && covers(entry, url))) return undefined;

  const address = given.includes('://') ? given : `http://${given}`;
  const proxy = URL.canParse(address) ? new URL(address) : undefined;
  if (!proxy || !/^https?:$/.test(proxy.protocol))
    throw new Refusal('proxy-invalid', { host: url.hostname });
  return proxy;
}

/** An entry is `*`, a domain, an address or a range, with or without a port. Node's proxy libraries know no ranges. */
function covers(entry: string, url: URL): boolean {
  const [, name = entry, port] = (!isIP(entry) && /^(.+):(\d+)$/.exec(entry)) || [];
  if (port && Number(port) !== portOf(url)) return false;
  if (name === '*') return true;
  const host = bareHost(url.hostname);
  if (!isIP(host)) return `.${host}`.endsWith(`.${name.replace(/^\*?\./, '')}`);

  const [family, size] = isIP(host) === 6 ? (['ipv6', 128] as const) : (['ipv4', 32] as const);
  const [start, bits = size] = bareHost(name).split('/');
  const range = new BlockList();
  try {
    range.addSubnet(start!, Number(bits), family);
  } catch {
    // The entry is a name, or of the other family.
  }
  return range.check(host, family);
}
