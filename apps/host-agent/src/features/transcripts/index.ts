import { Refusal } from '#phrases';
import { LIMITS, pageCall, sliceCall, type MessagePage } from '#protocol';
import { stretch } from '#text';
import type { Feature } from '../../core/core.js';

/** A session has no transcript until its first prompt. */
const EMPTY_PAGE: MessagePage = { messages: [], earlier: false, cursor: '', continues: false };

export const transcriptsFeature: Feature = ({ link, inventory }) => {
  link.serve(pageCall, async ({ localId, ...query }) => {
    const transcript = inventory.locate(localId).source.transcript(localId, query.subagent);
    await transcript?.prepare?.();
    return transcript?.page(query) ?? EMPTY_PAGE;
  });
  link.serve(sliceCall, async ({ localId, message, subagent, from, chars }) => {
    const transcript = inventory.locate(localId).source.transcript(localId, subagent);
    await transcript?.prepare?.();
    const text = transcript?.message(message)?.text;
    if (text === undefined) throw new Refusal('message-unknown', { id: message });
    return {
      text: stretch(text, from, Math.min(chars, LIMITS.sliceChars)),
      from,
      length: text.length,
    };
  });
};
