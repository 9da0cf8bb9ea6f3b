// Names under .test resolve nowhere, so whatever reaches one has gone through the proxy.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, type AddressInfo, type Server } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';
import { generate } from 'selfsigned';
import { PRIVATE_NETWORK, tokenParts, withTrust, type HostInfo, type Invitation } from '#protocol';
import { Account, AcpClient, ForwardProxy, ScriptedMessenger, until } from '../rig/index.js';

const [hub, far] = [new Account('hub'), new Account('far')];
let proxy: ForwardProxy;
let model: ScriptedMessenger;
let front: Server;
let url: string;
let token: string;
let authority: string;

const hosts = (env: Record<string, string | undefined> = {}) =>
  far.run(['hosts', 'list'], { env: { AGENTMESH_URL: url, AGENTMESH_TOKEN: token, ...env } });

beforeAll(async () => {
  [proxy, model] = await Promise.all([ForwardProxy.start(), ScriptedMessenger.start()]);
  const { cert, private: key } = await generate([{ name: 'commonName', value: 'model.test' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 2, value: 'model.test' }] }],
  });
  front = createTlsServer({ cert, key }, (near) => {
    const inner = connect(Number(new URL(model.url).port), '127.0.0.1');
    for (const socket of [near, inner]) socket.on('error', () => {});
    near.pipe(inner).pipe(near);
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  authority = hub.write('authority.pem', cert);
  hub.write(
    '.agentmesh/config.toml',
    `messenger = { model = "scripted", base_url = "https://model.test:${(front.address() as AddressInfo).port}/v1" }`,
  );
  hub.env.HTTPS_PROXY = far.env.HTTPS_PROXY = proxy.url;
  await hub
    .start(['hub', '--bind', '0.0.0.0', '--port', '0'], { NODE_EXTRA_CA_CERTS: authority })
    .printed(/The hub is at/);
  const local = JSON.parse(readFileSync(`${hub.home}/.agentmesh/hub/local-access.json`, 'utf8'));
  [url, token] = [local.url.replace('127.0.0.1', 'hub.test'), local.token];
});
beforeEach(() => void (proxy.asked.length = 0));
afterAll(async () => {
  await Promise.all([hub.close(), far.close()]);
  for (const each of [proxy, model]) each.stop();
  front.close();
});

it('carries the CLI and the bridge, which it cannot read', async () => {
  expect(await hosts()).toMatchObject({ code: 0 });
  const bridge = far.start(['acp'], { AGENTMESH_URL: url, AGENTMESH_TOKEN: token });
  expect(await (await new AcpClient(bridge).open('an-editor')).prompt('help')).toContain('list');
  expect(new Set(proxy.asked)).toEqual(new Set([new URL(url).host]));
  expect(proxy.carried).not.toMatch(/^$|am_person/);
});

it('is passed by for loopback, and for what NO_PROXY lists', async () => {
  await hub.ok('hosts', 'list');
  expect((await hosts({ no_proxy: '.test' })).stderr).toContain('Cannot reach the hub');
  expect(proxy.asked).toEqual([]);
});

it('leaves the check of the certificate as it is', async () => {
  const { secret } = tokenParts(token);
  expect((await hosts({ AGENTMESH_TOKEN: withTrust(secret, 'A'.repeat(43)) })).stderr).toContain(
    'does not have the certificate that this token names',
  );
  expect((await hosts({ AGENTMESH_TOKEN: secret })).stderr).toContain('is not trusted');
  const misnamed = await hosts({
    AGENTMESH_URL: `https://hub.test:${(front.address() as AddressInfo).port}`,
    AGENTMESH_TOKEN: secret,
    NODE_EXTRA_CA_CERTS: authority,
  });
  expect(misnamed.stderr).toContain('ERR_TLS_CERT_ALTNAME_INVALID');
});

it('is never given plain HTTP, even on this machine, since it may pass that on', async () => {
  const { stderr } = await hosts({
    AGENTMESH_URL: url.replace('https:', 'http:'),
    AGENTMESH_TOKEN: withTrust(tokenParts(token).secret, PRIVATE_NETWORK),
    HTTP_PROXY: proxy.url,
  });
  expect(proxy.asked).toEqual([]);
  expect(stderr).toContain('Cannot reach the hub');
});

it("carries the model's calls, and is named when it refuses one", async () => {
  const chat = await new AcpClient(hub.start(['acp'])).open('an-editor');
  model.script.push({ text: 'Through the tunnel.' });
  expect(await chat.prompt('good morning to you')).toContain('Through the tunnel.');
  await hub.ok('config', 'set', 'messenger.base_url', 'https://forbidden.test/v1');
  await until(async () =>
    (await chat.prompt('good evening to you')).includes(`proxy http://${proxy.host} (HTTP 403)`),
  );
});

describe('a new machine', () => {
  let invitation: Invitation;
  const wrong = () => ({ HTTPS_PROXY: `http://ann:winter@${proxy.host}` });

  beforeAll(async () => {
    await hub.ok('config', 'set', 'hub.public_url', url);
    invitation = await until(async () => {
      const made = await hub.json<Invitation>('hosts', 'invite', 'far', '--again');
      return made.url === url && made;
    });
  });

  it('downloads the installer through it', async () => {
    // The real npm would need a registry, so the installer gets as far as this one.
    far.write('bin/npm', '#!/bin/sh\nexit 1\n', 0o755);
    const paste = async (env = {}) => {
      const shell = far.spawn('sh', ['-c', invitation.command], env);
      await shell.exited;
      return shell.output;
    };
    expect(await paste({ NO_PROXY: 'localhost, .test' })).toMatch(/ENOTFOUND|EAI_AGAIN/);
    expect(proxy.asked).toEqual([]);
    const refusal = await paste(wrong());
    expect(refusal).toContain(`The proxy ${proxy.host} failed (407)`);
    expect(refusal).not.toContain('winter');
    for (const given of [
      `socks5://ann:winter@${proxy.host}`,
      `http://ann:winter#1@${proxy.host}`,
    ]) {
      const said = await paste({ HTTPS_PROXY: given });
      expect(said).toMatch(/^HTTPS_PROXY is not the address of an HTTP proxy\.$/m);
      expect(said).not.toContain('winter');
    }
    expect(await paste()).toContain('Installing agentmesh');
  });

  it('joins through it', async () => {
    const agent = far.start(['host', '--join', url, '--token', invitation.token]);
    await until(async () => (await hub.json<HostInfo[]>('hosts', 'list'))[0]?.status === 'online');
    await agent.stop();
    expect(new Set(proxy.asked)).toEqual(new Set([new URL(url).host]));
  });

  it('is told which proxy refused, without its password', async () => {
    const agent = far.start(['host'], wrong());
    await agent.printed(/Still trying/);
    for (const said of [agent.output, (await hosts(wrong())).stderr]) {
      expect(said).toContain(`The proxy http://${proxy.host} wants a valid user name and password`);
      expect(said).not.toContain('winter');
    }
  });
});
