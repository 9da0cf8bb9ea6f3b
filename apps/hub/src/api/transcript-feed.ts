import { LIMITS, type MessagePage } from '#protocol';
import type { Caller } from '../access/caller.js';
import type { Conductor } from '../conductor/conductor.service.js';

/**
 * One client following one transcript. It asks for whatever comes after its cursor, so the host
 * keeps no state, and a lost connection neither skips nor repeats a message.
 */
export class TranscriptFeed {
  private isFetching = false;
  private isBehind = false;
  /** Where the client has got to. A page with nothing in it moves only the cursor. */
  private sent: string | undefined;

  constructor(
    readonly session: string,
    private cursor: string | undefined,
    private readonly conductor: Conductor,
    private readonly send: (page: MessagePage & { after?: string }) => void,
  ) {
    this.sent = cursor;
  }

  async catchUp(caller: Caller, revision: string | undefined): Promise<void> {
    if (this.cursor === (revision ?? '')) return;
    this.isBehind = true;
    if (this.isFetching) return;
    this.isFetching = true;
    try {
      while (this.isBehind) {
        this.isBehind = false;
        const after = this.cursor;
        const last = after === undefined ? 50 : LIMITS.pageMessages;
        const { page } = await this.conductor.carryOut(caller, {
          kind: 'read',
          session: this.session,
          last,
          after,
        });
        this.cursor = page.cursor;
        if (page.messages.length === 0 && page.continues) continue;
        this.send({ ...page, after: this.sent });
        this.sent = page.cursor;
      }
    } catch {
      // The host is away. Its return changes the session, which calls this again.
    } finally {
      this.isFetching = false;
    }
  }
}
