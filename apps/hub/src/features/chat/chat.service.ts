import { PassThrough } from 'node:stream';
import { Injectable } from '@nestjs/common';
import { listChatLines, listConversations, sendChatMessage } from '#features/chat';
import { ChatLine, ConversationInfo, ReplyPart, type InputOf } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { ChatLog } from '../../core/chat/chat-log.service.js';
import { Exchanges } from '../../core/chat/exchanges.service.js';
import { Handles } from '../../core/conductor/handles.js';
import { surfaceOf } from '../../core/http/authenticator.service.js';
import { Serves, type HttpContext } from '../../core/http/serves.js';

@Injectable()
export class ChatService {
  constructor(
    private readonly exchanges: Exchanges,
    private readonly chatLog: ChatLog,
  ) {}

  @Handles(listConversations)
  conversations(caller: Caller): ConversationInfo[] {
    return this.chatLog.conversationsOf(caller);
  }

  @Handles(listChatLines)
  lines(caller: Caller, { key }: InputOf<typeof listChatLines>): ChatLine[] {
    return this.chatLog.linesOf(caller, key);
  }

  @Serves(sendChatMessage)
  chat(
    { request, principal, signal }: HttpContext,
    message: InputOf<typeof sendChatMessage>,
  ): AsyncIterable<ReplyPart> {
    const parts = new PassThrough({ objectMode: true });
    const write = (part: ReplyPart): void => void parts.write(part);
    const taken = this.exchanges
      .take(principal!, message, { surface: surfaceOf(request), write, left: signal })
      .finally(() => parts.end());
    // A failure is thrown after the parts that came before it, and is not unhandled until then.
    taken.catch(() => {});
    return (async function* () {
      yield* parts;
      await taken;
    })();
  }
}
