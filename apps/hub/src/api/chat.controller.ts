import { Body, Controller, Post, Res } from '@nestjs/common';
import { ApiProduces } from '@nestjs/swagger';
import type { Response } from 'express';
import { z } from 'zod';
import type { ReplyPart } from '#protocol';
import type { Principal } from '../access/tokens.service.js';
import { Turns } from '../chat/turns.service.js';
import { Accepts, Holder } from './auth.guard.js';
import { ChatBody } from './dto/chat.dto.js';
import { hangUp } from './hang-up.js';
import { JSON_LINES, streamLines } from './json-lines.js';
import { Gives } from './openapi.js';

@Controller('api/chat')
export class ChatController {
  constructor(private readonly turns: Turns) {}

  @Post()
  @Accepts(['person', 'bridge'])
  @ApiProduces(JSON_LINES)
  @Gives(
    z.object({ text: z.string() }),
    'One turn of conversation. Each line is a part of the reply.',
  )
  async chat(
    @Holder() holder: Principal,
    @Body() turn: ChatBody,
    @Res() response: Response,
  ): Promise<void> {
    const left = hangUp(response);
    await streamLines<ReplyPart>(response, (write) =>
      this.turns.take(holder, turn, { write: (text) => write({ text }), left }),
    );
  }
}
