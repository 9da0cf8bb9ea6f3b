import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect, type AddressInfo, type Socket } from 'node:net';

/** An HTTP proxy with a password. Every name leads to loopback, so a name under `.test` is reached only through it. */
export class ForwardProxy {
  /** Each tunnel that was asked for, as HOST:PORT. */
  readonly asked: string[] = [];
  /** Everything that clients sent through the tunnels. */
  carried = '';
  private readonly sockets: Socket[] = [];
  private readonly server = createServer().on('connect', ({ url, headers }, near: Socket) => {
    this.asked.push(url!);
    this.sockets.push(near.on('error', () => {}));
    if (headers['proxy-authorization'] !== `Basic ${btoa('ann:p@ss w0rd')}`)
      return void near.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    if (url!.startsWith('forbidden.')) return void near.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    const far = connect(Number(url!.split(':').at(-1)), '127.0.0.1', () => {
      near.write('HTTP/1.1 200 Connection established\r\n\r\n');
      near.pipe(far).pipe(near);
      near.on('data', (bytes) => (this.carried += bytes.toString('latin1')));
    });
    far.on('error', () => near.destroy());
    near.on('close', () => far.destroy());
  });

  static async start(): Promise<ForwardProxy> {
    const proxy = new ForwardProxy();
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  get host(): string {
    return `127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  get url(): string {
    return `http://ann:p%40ss%20w0rd@${this.host}`;
  }

  stop(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }
}
