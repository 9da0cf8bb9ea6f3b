import type { Socket } from 'socket.io';
import { PIECES } from '#protocol';

type Connection = Socket['conn'];

/** Engine.IO has no public way to ping, or to count anything but a pong as a sign of life. */
interface Heartbeat {
  sendPacket(type: 'ping'): void;
  onPacket(packet: { type: 'pong' }): void;
}

/** A link that carries this much within this time is busy. */
const BUSY = { size: PIECES.chars, withinMs: 5000 };
const BEAT_GAP_MS = 1000;
/** The largest message takes less than this at 1 Mbit/s. */
const MOST_DELAY_MS = 180_000;

const busyAt = new WeakMap<Connection, number>();

/**
 * Heartbeats wait in line behind data, so a slow link that is busy would pass for a dead one. This
 * makes the data's own progress count, in each direction. Without progress nothing changes.
 */
export function trackProgress(connection: Connection): void {
  countUploads(connection);
  countDownloads(connection);
}

/** Calls `done` once: with the response, or with none if its time is up and the link is not busy. */
export function emitPatiently<Response>(
  socket: Socket,
  [name, input]: [name: string, input: unknown],
  timeoutMs: number,
  done: (response?: Response) => void,
): void {
  let timer: NodeJS.Timeout | undefined;
  const finish = (response?: Response): void => {
    if (!timer) return;
    clearTimeout(timer);
    timer = undefined;
    done(response);
  };
  const check = (): void => {
    const leftMs = (busyAt.get(socket.conn) ?? -Infinity) + BUSY.withinMs - performance.now();
    if (leftMs > 0) timer = setTimeout(check, leftMs);
    else finish();
  };
  timer = setTimeout(check, timeoutMs);
  socket
    .timeout(timeoutMs + MOST_DELAY_MS)
    .emit(name, input, (_late: unknown, response?: Response) => finish(response));
}

/** Bytes that arrive stand in for the client's pong, and a ping tells it that they do arrive. */
function countUploads(connection: Connection): void {
  const heartbeat = connection as unknown as Heartbeat;
  const isBulk = bulkMeter();
  let beatAt = -Infinity;
  connection.request.socket.on('data', ({ length }: Buffer) => {
    if (!isBulk(length)) return;
    const now = performance.now();
    busyAt.set(connection, now);
    if (now - beatAt < BEAT_GAP_MS) return;
    beatAt = now;
    heartbeat.onPacket({ type: 'pong' });
    heartbeat.sendPacket('ping');
  });
}

/** Pings go in among the data, so that both ends hear from each other as it arrives. */
function countDownloads(connection: Connection): void {
  const isBulk = bulkMeter();
  const takesPieces = new URL(connection.request.url!, 'ws://hub').searchParams.has(
    PIECES.parameter,
  );
  let unanswered = 0;
  const write = connection.write.bind(connection);
  connection.write = (message: string | Buffer, options) => {
    const isSplit = takesPieces && typeof message === 'string' && message.length > PIECES.chars;
    for (const piece of isSplit ? piecesOf(message) : [message]) {
      // The options of a broadcast hold the whole message, ready to be sent.
      write(piece, isSplit ? undefined : options);
      if (!isBulk(piece.length)) continue;
      unanswered++;
      (connection as unknown as Heartbeat).sendPacket('ping');
    }
    return connection;
  };
  connection.on('heartbeat', () => {
    if (unanswered === 0) return;
    unanswered--;
    busyAt.set(connection, performance.now());
  });
}

function* piecesOf(message: string): Generator<string> {
  for (let start = 0, end = 0; start < message.length; start = end) {
    end = start + PIECES.chars;
    // Half of a surrogate pair would not survive UTF-8.
    if ((message.codePointAt(end - 1) ?? 0) > 0xffff) end++;
    yield (end < message.length ? PIECES.more : PIECES.last) + message.slice(start, end);
  }
}

/** The meter is given each size in turn, and gives true whenever they add up to a busy link's. */
function bulkMeter(): (size: number) => boolean {
  let [total, since] = [0, 0];
  return (size) => {
    const now = performance.now();
    if (total >= BUSY.size || now - since > BUSY.withinMs) [total, since] = [0, now];
    return (total += size) >= BUSY.size;
  };
}
