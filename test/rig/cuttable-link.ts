import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { Duplex } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';

/** A TCP relay on loopback, standing for the network between a host and its hub. */
export class CuttableLink {
  private readonly sockets = new Set<Socket>();
  private readonly pairs: [near: Socket, far: Socket][] = [];
  private isCut = false;
  private isDeaf = false;
  private deafAfter?: string;
  private lagMs = 0;
  private readonly server = createServer((near) => {
    if (this.isCut) return void near.destroy();
    const far = connect(this.port, '127.0.0.1');
    this.pairs.push([near, far]);
    for (const socket of [near, far]) {
      this.sockets.add(socket.setNoDelay());
      socket.on('error', () => {}).on('close', () => [near, far].forEach((end) => end.destroy()));
    }
    near.on('data', (bytes) => {
      if (this.isDeaf) return;
      if (this.lagMs > 0 && !far.writableCorked) {
        far.cork();
        setTimeout(() => far.uncork(), this.lagMs);
      }
      far.write(bytes);
    });
    far.on('data', (bytes) => {
      if (this.deafAfter && bytes.includes(this.deafAfter)) this.isDeaf = true;
    });
    far.pipe(near);
  });

  private constructor(private readonly port: number) {}

  static async to(url: string): Promise<CuttableLink> {
    const link = new CuttableLink(Number(new URL(url).port));
    await once(link.server.listen(0, '127.0.0.1').unref(), 'listening');
    return link;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** The host still hears the hub, but nothing that it says arrives, and neither end is told. */
  muteHost(): void {
    this.isDeaf = true;
  }

  /** The same, from the moment that the hub makes this call. */
  muteHostAt(call: string): void {
    this.deafAfter = call;
  }

  /** What the host says within this time arrives all at once, as it does at a hub that was busy. */
  bunch(lagMs: number): void {
    this.lagMs = lagMs;
  }

  /** From now on, the connections of the moment carry this much a second in each direction. */
  throttle(bytesPerSecond: number): void {
    for (const [near, far] of this.pairs) {
      far.unpipe().pipe(slowly(bytesPerSecond)).pipe(near);
      near.removeAllListeners('data').pipe(slowly(bytesPerSecond)).pipe(far);
    }
  }

  /** The connections of the moment carry nothing more, and neither end is told. New ones work. */
  leaveHalfOpen(): void {
    for (const socket of this.sockets)
      socket.unpipe().removeAllListeners('data').removeAllListeners('close').resume();
  }

  /** Nothing more is read, so what is sent piles up at the sender. */
  stall(): void {
    for (const socket of this.sockets) socket.unpipe().pause();
  }

  cut(): void {
    this.isCut = true;
    for (const socket of this.sockets) socket.destroy();
    this.sockets.clear();
  }

  mend(): void {
    this.isCut = this.isDeaf = false;
    this.deafAfter = undefined;
  }
}

function slowly(bytesPerSecond: number): Duplex {
  const step = Math.ceil(bytesPerSecond / 10);
  return Duplex.from(async function* (chunks: AsyncIterable<Buffer>) {
    for await (const chunk of chunks)
      for (let start = 0; start < chunk.length; start += step) {
        const part = chunk.subarray(start, start + step);
        await delay((1000 * part.length) / bytesPerSecond);
        yield part;
      }
  }).on('error', () => {});
}
