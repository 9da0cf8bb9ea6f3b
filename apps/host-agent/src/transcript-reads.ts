import { LIMITS, type HostCallInput, type MessagePage, type MessageSlice } from '#protocol';
import { Refusal, stretch } from '#text';
import type { Inventory } from './inventory.js';

/** A session has no transcript until its first prompt. */
const NOTHING_YET: MessagePage = { messages: [], earlier: false, cursor: '', continues: false };

export class TranscriptReads {
  constructor(private readonly inventory: Inventory) {}

  page({ localId, ...query }: HostCallInput<'transcript.page'>): MessagePage {
    return this.inventory.locate(localId).source.transcript(localId)?.page(query) ?? NOTHING_YET;
  }

  slice({ localId, message, from, chars }: HostCallInput<'transcript.slice'>): MessageSlice {
    const text = this.inventory.locate(localId).source.transcript(localId)?.message(message)?.text;
    if (text === undefined) throw new Refusal('message-unknown', { id: message });
    return {
      text: stretch(text, from, Math.min(chars, LIMITS.sliceChars)),
      from,
      length: text.length,
    };
  }
}
