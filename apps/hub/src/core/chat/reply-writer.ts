import { ImText } from '#im';
import type { Caller } from '../access/caller.js';

/** The one way out to a chat, so that whatever is done to text before it leaves is done to all. */
export class ReplyWriter {
  /** All that was written, as it was before that. */
  written = '';
  /** Once the exchange is over, text is only gathered, to be sent through the outbox. */
  isClosed = false;
  private readonly imText?: ImText;

  constructor(
    { chat }: Caller,
    private readonly send: (text: string) => void,
  ) {
    this.imText = chat?.platform ? new ImText() : undefined;
  }

  /** Starts a new paragraph. */
  write(text: string): void {
    const gap = this.written === '' ? '' : this.written.endsWith('\n') ? '\n' : '\n\n';
    if (text) this.append(gap + text);
  }

  append(text: string): void {
    this.written += text;
    if (this.isClosed) return;
    const ready = this.imText ? this.imText.push(text) : text;
    if (ready) this.send(ready);
  }

  /** What a person is asked to confirm must be shown as it is, with nothing masked or reshaped. */
  keepExact(text: string): void {
    this.imText?.keepExact(text);
  }

  /** Gives all that was written. */
  end(): string {
    const rest = this.imText?.end();
    if (rest) this.send(rest);
    const { written } = this;
    [this.isClosed, this.written] = [true, ''];
    return written;
  }
}

/** Gathers a whole message instead of sending it in parts. */
export async function compose(
  caller: Caller,
  writeTo: (out: ReplyWriter) => Promise<void>,
): Promise<string> {
  let text = '';
  const out = new ReplyWriter(caller, (part) => (text += part));
  await writeTo(out);
  out.end();
  return text;
}
