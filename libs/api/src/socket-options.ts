import { Decoder, Encoder } from 'socket.io-parser';
import { PIECES } from '#protocol';

class JoiningDecoder extends Decoder {
  protected readonly mostChars: number = Infinity;
  private earlier = '';

  override add(piece: unknown): void {
    const mark = typeof piece === 'string' && piece[0];
    if (mark !== PIECES.more && mark !== PIECES.last) return super.add(piece);
    this.earlier += (piece as string).slice(1);
    // Socket.IO ends the connection when its decoder throws.
    if (this.earlier.length > this.mostChars) throw new Error('The message is too large.');
    if (mark === PIECES.more) return;
    const whole = this.earlier;
    this.earlier = '';
    super.add(whole);
  }

  /** Socket.IO calls this when a connection ends, and uses the decoder again for the next. */
  override destroy(): void {
    this.earlier = '';
    super.destroy();
  }
}

/** A socket's own limit sees only the pieces, so this parser holds their sum to one. */
export function parserWithin(limit: number): typeof SOCKET_OPTIONS.parser {
  class LimitedDecoder extends JoiningDecoder {
    protected override readonly mostChars = limit;
  }
  return { Encoder, Decoder: LimitedDecoder };
}

/** Every socket to the hub is opened with these, in a browser or not. */
export const SOCKET_OPTIONS = {
  transports: ['websocket'],
  query: { [PIECES.parameter]: '1' },
  parser: { Encoder, Decoder: JoiningDecoder },
  reconnectionDelay: 250,
  reconnectionDelayMax: 3000,
};
