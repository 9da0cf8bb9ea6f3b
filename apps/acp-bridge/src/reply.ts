import type { ContentBlock } from '@agentclientprotocol/sdk';
import { findCredentials, HubClient } from '#client';
import { sendChatMessage } from '#features/chat';
import { Refusal, render } from '#phrases';
import type { ChatMessage } from '#protocol';
import { hasChinese } from '#text';
import { discardAttachments } from './attachments.js';

export interface Origin {
  readonly sessionId: string;
  /** This is cc-connect's name for the chat. The hub checks the sender's header against it. */
  readonly sessionKey?: string;
  readonly isCcConnect: boolean;
  readonly workFolder: string;
}

/** Without any text cc-connect would post "(empty response)". */
const SILENCE = 'NO_REPLY';

/** Yields the parts of the reply as they come. A failure is a reply too, so that the person can read it. */
export async function* replyTo(
  prompt: ContentBlock[],
  origin: Origin,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const text = textOf(prompt);
  let separator = '';
  try {
    // The hub takes no files from anybody, so they go whether or not it can be reached.
    if (origin.isCcConnect) await discardAttachments(origin.workFolder, text);
    if (prompt.some(({ type }) => type !== 'text' && type !== 'resource_link'))
      throw new Refusal('no-attachments');
    // The hub is looked up for each exchange, since it may have started, or moved, since the last.
    const hub = new HubClient(findCredentials());
    for await (const part of await hub.call(sendChatMessage, messageFor(text, origin), signal)) {
      separator = '\n\n';
      yield part.text;
    }
  } catch (error) {
    if (!signal.aborted) {
      const words = text.replace(/^\[cc-connect .*/, '');
      yield separator + render(hasChinese(words) ? 'zh' : 'en', Refusal.reasonFor(error));
      return;
    }
  }
  if (!separator && origin.isCcConnect) yield SILENCE;
}

/** An editor sends a file that is mentioned in a sentence as a link, which keeps its place there as its address. */
function textOf(prompt: ContentBlock[]): string {
  return prompt.reduce((text, block, index) => {
    const part =
      block.type === 'text' ? block.text : block.type === 'resource_link' ? block.uri : '';
    if (index === 0) return part;
    if (block.type === 'text' && prompt[index - 1]!.type === 'text') return `${text}\n${part}`;
    return /\s$/.test(text) || /^\s/.test(part) ? text + part : `${text} ${part}`;
  }, '');
}

function messageFor(text: string, { sessionId, sessionKey, isCcConnect }: Origin): ChatMessage {
  // Without a key, the hub names an IM conversation after the chat in the header.
  return {
    text,
    conversation: isCcConnect ? sessionKey : `acp:${sessionId}`,
    relayed: isCcConnect,
  };
}
