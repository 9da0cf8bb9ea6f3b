import { isDeepStrictEqual } from 'node:util';
import { readMessages } from '#features/transcripts';
import { Refusal } from '#phrases';
import { LIMITS, type Phrase } from '#protocol';
import type { Conductor } from '../../core/conductor/conductor.service.js';
import { callerOf, type Client } from '../../core/http/client.js';
import { log } from '../../core/log.js';

const RETRY_MS = 2000;

/**
 * One client following one transcript. It asks for whatever comes after its cursor, so the host
 * keeps no state, and a lost connection neither skips nor repeats a message.
 */
export class TranscriptFeed {
  private isWanted = true;
  private isFetching = false;
  private isBehind = false;
  /** Where the client has got to. A page with nothing in it moves only the cursor. */
  private sent: string | undefined;
  /** What the client was last told has gone wrong, until a page follows that. */
  private failure?: Phrase;
  private retry?: NodeJS.Timeout;

  constructor(
    readonly session: string,
    private cursor: string | undefined,
    private readonly conductor: Conductor,
    private readonly client: Client,
  ) {
    this.sent = cursor;
  }

  /** Sends what the client lacks, if `revision` shows that there is any. */
  catchUp(revision: string | undefined): void {
    if (this.cursor !== (revision ?? '') || this.failure) void this.fetch();
  }

  /** Asks even if nothing is known to be new. It never rejects. */
  async fetch(): Promise<void> {
    this.isBehind = true;
    if (this.isFetching) return;
    this.isFetching = true;
    clearTimeout(this.retry);
    try {
      while (this.isBehind && this.isWanted) {
        this.isBehind = false;
        await this.sendNextPage();
      }
    } catch (error) {
      this.report(error);
    } finally {
      this.isFetching = false;
    }
  }

  stop(): void {
    this.isWanted = false;
  }

  private async sendNextPage(): Promise<void> {
    const { session, cursor: after } = this;
    const last = after === undefined ? 50 : LIMITS.pageMessages;
    const page = await this.conductor.carryOut(callerOf(this.client), readMessages, {
      session,
      last,
      after,
    });
    this.cursor = page.cursor;
    const isNews = page.messages.length > 0 || !page.continues || this.failure;
    if (!isNews || !this.isWanted) return;
    this.client.emit('messages', { session, ...page, after: this.sent });
    [this.sent, this.failure] = [page.cursor, undefined];
  }

  private report(error: unknown): void {
    if (!this.isWanted) return;
    // The session may never change again, and then nothing else would bring its last messages.
    this.retry = setTimeout(() => void this.fetch(), RETRY_MS).unref();
    const reason = Refusal.reasonFor(error);
    if (isDeepStrictEqual(reason, this.failure)) return;
    if (!(error instanceof Refusal)) log.failure(`Following ${this.session}`, error);
    this.failure = reason;
    this.client.emit('transcript.failed', { session: this.session, reason });
  }
}
