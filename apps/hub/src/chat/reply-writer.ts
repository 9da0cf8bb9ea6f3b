import { defused } from '#text';
import type { Caller } from '../access/caller.js';

/** The one way out to a chat, so that whatever is done to text before it leaves is done to all. */
export function outgoing({ chat }: Caller, text: string): string {
  return chat?.platform ? defused(text) : text;
}

/** Writes a reply in parts. */
export class ReplyWriter {
  private last = '';

  constructor(
    private readonly caller: Caller,
    private readonly send: (text: string) => void,
  ) {}

  /** Starts a new paragraph. */
  readonly write = (text: string): void => {
    const gap = this.last === '' ? '' : this.last.endsWith('\n') ? '\n' : '\n\n';
    if (text) this.append(gap + text);
  };

  readonly append = (text: string): void => {
    if (!text) return;
    this.last = text;
    this.send(outgoing(this.caller, text));
  };
}
