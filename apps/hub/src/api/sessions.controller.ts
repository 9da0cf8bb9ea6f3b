import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import { MessagePage, MessageSlice, Proposal, Session } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Conductor } from '../conductor/conductor.service.js';
import { By } from './auth.guard.js';
import { ListQuery, MessagesQuery, SendBody, SliceQuery } from './dto/sessions.dto.js';
import { Gives } from './openapi.js';

@Controller('api/sessions')
export class SessionsController {
  constructor(private readonly conductor: Conductor) {}

  @Get()
  @Gives(
    z.array(Session),
    'Sessions, those that need a person first. X-Total-Count ignores the limit.',
  )
  async list(
    @By() caller: Caller,
    @Query() { limit, ...filter }: ListQuery,
    @Res({ passthrough: true }) response: Response,
  ): Promise<Session[]> {
    const { sessions, remaining } = await this.conductor.carryOut(caller, {
      kind: 'list',
      filter,
      limit,
    });
    response.setHeader('X-Total-Count', sessions.length + remaining);
    return sessions;
  }

  @Get(':session')
  @Gives(Session, 'One session, by id, unique prefix or name.')
  status(@By() caller: Caller, @Param('session') session: string): Promise<Session> {
    return this.conductor.carryOut(caller, { kind: 'status', session });
  }

  @Get(':session/messages')
  @Gives(MessagePage, 'A page of the transcript, counted from its end.')
  async read(
    @By() caller: Caller,
    @Param('session') session: string,
    @Query() { last, before, after }: MessagesQuery,
  ): Promise<MessagePage> {
    return (await this.conductor.carryOut(caller, { kind: 'read', session, last, before, after }))
      .page;
  }

  @Get(':session/messages/:message')
  @Gives(MessageSlice, 'The uncut text of one message, up to 262,144 characters at a time.')
  async excerpt(
    @By() caller: Caller,
    @Param('session') session: string,
    @Param('message') message: string,
    @Query() { from }: SliceQuery,
  ): Promise<MessageSlice | undefined> {
    return (await this.conductor.carryOut(caller, { kind: 'excerpt', session, message, from }))
      .slice;
  }

  @Post(':session/send')
  @Gives(Proposal, 'Proposes typing a message. Nothing is typed until it is confirmed.')
  send(
    @By() caller: Caller,
    @Param('session') session: string,
    @Body() { text, also = [] }: SendBody,
  ): Promise<Proposal> {
    return this.conductor.carryOut(caller, { kind: 'send', sessions: [session, ...also], text });
  }
}
