import type { Socket } from 'node:net';
import { unescape } from 'node:querystring';
import { Agent, buildConnector, Client } from 'undici';
import { Refusal } from '#phrases';
import { portOf } from './hub-url.js';

export { fetch } from 'undici';

const ANSWER_MS = 15_000;

/** Has the proxy connect to the address. What goes through is encrypted from end to end. */
export async function openTunnel(proxy: URL, url: URL): Promise<Socket> {
  const path = `${url.hostname}:${portOf(url)}`;
  const user = Buffer.from(unescape(`${proxy.username}:${proxy.password}`)).toString('base64');
  const headers = {
    host: path,
    ...((proxy.username || proxy.password) && { 'proxy-authorization': `Basic ${user}` }),
  };
  // An origin leaves the password out.
  const failure = (cause: string): Refusal =>
    new Refusal('proxy-failed', { proxy: proxy.origin, url: url.origin, cause });
  // Otherwise the proxy's own certificate would be checked against the Host header.
  const connect = buildConnector({});
  const client = new Client(proxy.origin, {
    headersTimeout: ANSWER_MS,
    connect: (options, done) => connect({ ...options, servername: undefined }, done),
  });
  const { statusCode, socket } = await client
    .connect({ path, headers })
    .catch(({ code, message }: NodeJS.ErrnoException) => {
      throw failure(code ?? message);
    })
    .finally(() => void client.close());
  if (statusCode === 200) return socket as Socket;
  socket.on('error', () => {}).destroy();
  throw statusCode === 407
    ? new Refusal('proxy-password', { proxy: proxy.origin })
    : failure(`HTTP ${statusCode}`);
}

/** Makes each connection of a `fetch` by the way that `route` gives, since a redirect may need another. */
export function dispatcherFor(route: (url: URL) => URL | undefined): Agent {
  const connect = buildConnector({});
  const open = async (url: URL): Promise<Socket | undefined> => {
    const proxy = route(url);
    return proxy && openTunnel(proxy, url);
  };
  return new Agent({
    connect: (options, done) =>
      void open(new URL(`${options.protocol}//${options.host}`)).then(
        (httpSocket) => connect({ ...options, httpSocket }, done),
        (error: Error) => done(error, null),
      ),
  });
}
