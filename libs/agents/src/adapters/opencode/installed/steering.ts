import type { Reply } from '../../../shared/installing/command-socket.js';
import type { OpenCodeApi } from './opencode-api.js';
import { prompt, untilStored } from './prompts.js';

/**
 * OpenCode stores a message at once, and reads it before its next request. A turn that stops first
 * would leave it to be read with some later prompt, after its author was told that it never arrived.
 */
export class Steering {
  /** The key is the id of a message that was stored during a turn. */
  private readonly queued = new Map<string, { sessionID: string; text: string }>();

  constructor(
    private readonly api: OpenCodeApi,
    private readonly isBusy: (sessionID: string) => boolean,
  ) {}

  async steer(sessionID: string, text: string): Promise<Reply> {
    const { api } = this;
    const reply = await untilStored(
      api,
      sessionID,
      () => prompt(api, sessionID, text, { joinsTurn: true }),
      ({ id }) => api.state.part(id).some((part) => part.text === text),
    );
    if (typeof reply.data === 'string') this.queued.set(reply.data, { sessionID, text });
    return reply;
  }

  /** Deals with the messages whose turn is over. */
  settle(): void {
    for (const [messageID, { sessionID, text }] of this.queued) {
      if (this.isBusy(sessionID)) continue;
      this.queued.delete(messageID);
      this.withdrawIfUnread(sessionID, messageID, text).catch(() => {});
    }
  }

  private async withdrawIfUnread(
    sessionID: string,
    messageID: string,
    text: string,
  ): Promise<void> {
    const { api } = this;
    const answer = api.state.session.messages(sessionID).findLast(({ parentID }) => parentID);
    // Ids rise with time, and an answer to a later prompt was given this one too.
    if ((answer?.parentID ?? '') >= messageID) return;
    // This fails in a busy session, so a message that has just begun a turn is safe.
    const { error } = await api.client.session.deleteMessage({ sessionID, messageID });
    // A turn that ended well has only just missed it, and nobody wanted the work to stop.
    if (!error && answer?.finish === 'stop' && !answer.error) await prompt(api, sessionID, text);
  }
}
