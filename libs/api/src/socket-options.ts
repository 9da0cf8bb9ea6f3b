import { Decoder, Encoder } from 'socket.io-parser';
import { PIECES } from '#protocol';

class JoiningDecoder extends Decoder {
  private earlier = '';

  override add(piece: unknown): void {
    const mark = typeof piece === 'string' && piece[0];
    if (mark !== PIECES.more && mark !== PIECES.last) return super.add(piece);
    this.earlier += (piece as string).slice(1);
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

/** Every socket to the hub is opened with these, in a browser or not. */
export const SOCKET_OPTIONS = {
  transports: ['websocket'],
  query: { [PIECES.parameter]: '1' },
  parser: { Encoder, Decoder: JoiningDecoder },
  reconnectionDelay: 250,
  reconnectionDelayMax: 3000,
};
