import { Body, Controller, Get, Param, Patch, Query, Res, StreamableFile } from '@nestjs/common';
import { ApiProduces } from '@nestjs/swagger';
import type { Response } from 'express';
import { z } from 'zod';
import { pictureOf } from '#picture';
import { MessagePage, MessageSlice, PaneScreen, Session } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Conductor } from '../conductor/conductor.service.js';
import { CurrentCaller } from './auth.guard.js';
import { ListQuery, MarkBody, MessagesQuery, SliceQuery } from './dto/sessions.dto.js';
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
    @CurrentCaller() caller: Caller,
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
  status(@CurrentCaller() caller: Caller, @Param('session') session: string): Promise<Session> {
    return this.conductor.carryOut(caller, { kind: 'status', session });
  }

  @Get(':session/messages')
  @Gives(MessagePage, 'A page of the transcript, counted from its end.')
  async read(
    @CurrentCaller() caller: Caller,
    @Param('session') session: string,
    @Query() { last, before, after, from, subagent }: MessagesQuery,
  ): Promise<MessagePage> {
    return (
      await this.conductor.carryOut(caller, {
        kind: 'read',
        session,
        last,
        before,
        after,
        from,
        subagent,
      })
    ).page;
  }

  @Get(':session/messages/:message')
  @Gives(MessageSlice, 'The uncut text of one message, up to 262,144 characters at a time.')
  async excerpt(
    @CurrentCaller() caller: Caller,
    @Param('session') session: string,
    @Param('message') message: string,
    @Query() { from, subagent }: SliceQuery,
  ): Promise<MessageSlice | undefined> {
    return (
      await this.conductor.carryOut(caller, { kind: 'excerpt', session, message, subagent, from })
    ).slice;
  }

  @Get(':session/screen')
  @Gives(PaneScreen, "The worker's pane as text.")
  async screen(
    @CurrentCaller() caller: Caller,
    @Param('session') session: string,
  ): Promise<PaneScreen> {
    return (await this.conductor.carryOut(caller, { kind: 'screen', session })).screen;
  }

  @Get(':session/screen.png')
  @ApiProduces('image/png')
  @Gives(z.string().meta({ format: 'binary' }), "The worker's pane as a picture.")
  async picture(
    @CurrentCaller() caller: Caller,
    @Param('session') session: string,
  ): Promise<StreamableFile> {
    return new StreamableFile(await pictureOf(await this.screen(caller, session)), {
      type: 'image/png',
    });
  }

  @Patch(':session')
  @Gives(Session, "Renames, pins or hides a session in agentmesh's own listing.")
  mark(
    @CurrentCaller() caller: Caller,
    @Param('session') session: string,
    @Body() { name, pinned, hidden }: MarkBody,
  ): Promise<Session> {
    return this.conductor.carryOut(caller, { kind: 'mark', session, name, pinned, hidden });
  }
}
