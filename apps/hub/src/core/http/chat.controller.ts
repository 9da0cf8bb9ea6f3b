import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { ApiProduces } from '@nestjs/swagger';
import type { Response } from 'express';
import { z } from 'zod';
import { ChatLine, ConversationInfo, type ReplyPart } from '#protocol';
import type { Caller } from '../access/caller.js';
import type { Principal } from '../access/tokens.service.js';
import { ChatLog } from '../chat/chat-log.service.js';
import { Exchanges } from '../chat/exchanges.service.js';
import { Accepts, CurrentCaller, Holder } from './auth.guard.js';
import { ChatBody, ConversationQuery } from './dto/chat.dto.js';
import { hangUp } from './hang-up.js';
import { JSON_LINES, streamLines } from './json-lines.js';
import { Gives } from './openapi.js';

@Controller('api/chat')
export class ChatController {
  constructor(
    private readonly exchanges: Exchanges,
    private readonly chatLog: ChatLog,
  ) {}

  @Get('conversations')
  @Gives(z.array(ConversationInfo), 'Your conversations, IM ones included, most recent first.')
  conversations(@CurrentCaller() caller: Caller): ConversationInfo[] {
    return this.chatLog.conversationsOf(caller);
  }

  @Get('lines')
  @Gives(z.array(ChatLine), 'What was lately said in one of them, since the hub started.')
  lines(@CurrentCaller() caller: Caller, @Query() { key }: ConversationQuery): ChatLine[] {
    return this.chatLog.linesOf(caller, key);
  }

  @Post()
  @Accepts(['person', 'bridge'])
  @ApiProduces(JSON_LINES)
  @Gives(
    z.object({ text: z.string() }),
    'One exchange of conversation. Each line is a part of the reply.',
  )
  async chat(
    @Holder() holder: Principal,
    @CurrentCaller() { via: surface }: Caller,
    @Body() exchange: ChatBody,
    @Res() response: Response,
  ): Promise<void> {
    const left = hangUp(response);
    await streamLines<ReplyPart>(response, (write) =>
      this.exchanges.take(holder, exchange, { surface, write: (text) => write({ text }), left }),
    );
  }
}
