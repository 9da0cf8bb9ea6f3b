import { proxyFor } from './proxy.js';

const PROXY = 'http://proxy.test:3128';
const chosen = (url: string, env: NodeJS.ProcessEnv) => proxyFor(new URL(url), env)?.origin;

it.each([
  ['https://hub.test', { HTTPS_PROXY: PROXY }, PROXY],
  ['https://hub.test', { https_proxy: PROXY, HTTPS_PROXY: 'http://other.test' }, PROXY],
  ['https://hub.test', { https_proxy: '', HTTPS_PROXY: 'ann:pw@proxy.test:3128' }, PROXY],
  ['https://hub.test', { HTTP_PROXY: PROXY }, undefined],
  ['http://hub.test', { HTTP_PROXY: 'http://localhost:7890', HTTPS_PROXY: PROXY }, undefined],
  ['https://localhost:8787', { HTTPS_PROXY: PROXY }, undefined],
  ['https://127.0.0.2', { HTTPS_PROXY: PROXY }, undefined],
  ['https://[::1]', { HTTPS_PROXY: 'socks5://proxy.test' }, undefined],
])('reaches %s with %j through %s', (url, env, proxy) => expect(chosen(url, env)).toBe(proxy));

it.each([
  ['*', 'hub.test', true],
  ['a.test, HUB.test', 'hub.test', true],
  ['corp.test', 'hub.corp.test', true],
  ['.corp.test', 'corp.test', true],
  ['*.corp.test', 'hub.corp.test', true],
  ['corp.test', 'megacorp.test', false],
  ['hub.test:443', 'hub.test', true],
  ['hub.test:443', 'hub.test:8787', false],
  ['localhost,::1,10.0.0.0/8', '10.1.2.3:8787', true],
  ['10.0.0.0/16,2.3,10.0.0.0/99', '10.1.2.3', false],
  ['10.1.2.3:8787', '10.1.2.3:8787', true],
  ['fd00::/8', '[fd00::5]', true],
  ['fd00::5', '[fd00::5]', true],
  ['[fd00::5]:443', '[fd00::5]', true],
])('with NO_PROXY=%s, goes straight to %s: %s', (list, host, isDirect) => {
  for (const name of ['NO_PROXY', 'no_proxy'])
    expect(chosen(`https://${host}`, { HTTPS_PROXY: PROXY, [name]: list })).toBe(
      isDirect ? undefined : PROXY,
    );
});

it.each(['socks5://ann:winter@proxy.test', 'http://ann:winter#1@proxy.test'])(
  'refuses %s without showing it',
  (given) =>
    expect(() => chosen('https://hub.test', { HTTPS_PROXY: given })).toThrow(
      /^HTTPS_PROXY is not the address of an HTTP proxy(?!.*winter)/,
    ),
);
