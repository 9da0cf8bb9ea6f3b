import { Body, Controller, Get, Post, Query, Res } from '@nestjs/common';
import { ApiProduces } from '@nestjs/swagger';
import type { Response } from 'express';
import { z } from 'zod';
import { ChatLine, ConversationInfo, type ReplyPart } from '#protocol';
import type { Caller } from '../access/caller.js';
import type { Principal } from '../access/tokens.service.js';
import { ChatLog } from '../chat/chat-log.service.js';
import { Turns } from '../chat/turns.service.js';
import { Accepts, By, Holder } from './auth.guard.js';
import { ChatBody, ConversationQuery } from './dto/chat.dto.js';
import { hangUp } from './hang-up.js';
import { JSON_LINES, streamLines } from './json-lines.js';
import { Gives } from './openapi.js';

@Controller('api/chat')
export class ChatController {
  constructor(
    private readonly turns: Turns,
    private readonly chatLog: ChatLog,
  ) {}

  @Get('conversations')
  @Gives(z.array(ConversationInfo), 'Your conversations, IM ones included, most recent first.')
  conversations(@By() caller: Caller): ConversationInfo[] {
    return this.chatLog.conversationsOf(caller);
  }

  @Get('lines')
  @Gives(z.array(ChatLine), 'What was lately said in one of them, since the hub started.')
  lines(@By() caller: Caller, @Query() { key }: ConversationQuery): ChatLine[] {
    return this.chatLog.linesOf(caller, key);
  }

  @Post()
  @Accepts(['person', 'bridge'])
  @ApiProduces(JSON_LINES)
  @Gives(
    z.object({ text: z.string() }),
    'One turn of conversation. Each line is a part of the reply.',
  )
  async chat(
    @Holder() holder: Principal,
    @By() { via: surface }: Caller,
    @Body() turn: ChatBody,
    @Res() response: Response,
  ): Promise<void> {
    const left = hangUp(response);
    await streamLines<ReplyPart>(response, (write) =>
      this.turns.take(holder, turn, { surface, write: (text) => write({ text }), left }),
    );
  }
}
