import { Injectable } from '@nestjs/common';
import type { Phrase, Proposal } from '#protocol';
import type { Caller } from '../access/caller.js';

/** Under a grant, a person's words in one conversation go straight to a session. */
export interface Diversion {
  readonly session: string;
  /** It gives false for words that the grant does not cover, which are then only proposed. */
  covers(words: string): Promise<boolean>;
  /** It gives the confirmed proposal that carries the words, and notes on whatever goes with them. */
  take(words: string): { proposal: Proposal; notes: Phrase[] };
}

@Injectable()
export class Diversions {
  private find?: (caller: Caller) => Diversion | undefined;

  /** The one feature that makes such grants calls this. */
  declare(find: (caller: Caller) => Diversion | undefined): void {
    this.find = find;
  }

  of(caller: Caller): Diversion | undefined {
    return caller.delegated ? undefined : this.find?.(caller);
  }
}
