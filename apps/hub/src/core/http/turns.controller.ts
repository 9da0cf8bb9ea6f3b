import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { TurnEnding, type Session } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Conductor } from '../conductor/conductor.service.js';
import { Directory } from '../fleet/directory.service.js';
import { isWorking } from '../notify/session-events.service.js';
import { TurnNotices } from '../notify/turn-notices.service.js';
import { CurrentCaller } from './auth.guard.js';
import { WaitQuery } from './dto/sessions.dto.js';
import { hangUp } from './hang-up.js';
import { Gives } from './openapi.js';

@Controller('api/sessions')
export class TurnsController {
  constructor(
    private readonly conductor: Conductor,
    private readonly turns: TurnNotices,
    private readonly directory: Directory,
  ) {}

  @Get(':session/turns/:turn')
  @Gives(
    TurnEnding,
    "How the turn of a delivered message ended. With `wait`, it also answers when the session's status changes.",
  )
  async ending(
    @CurrentCaller() caller: Caller,
    @Param('session') reference: string,
    @Param('turn') turn: string,
    @Query() { wait = 0 }: WaitQuery,
    @Res({ passthrough: true }) response: Response,
  ): Promise<TurnEnding> {
    const look = (): Promise<Session> =>
      this.conductor.carryOut(caller, { kind: 'status', session: reference });
    const session = await look();
    if (session.turn === turn && (isWorking(session) || session.status === 'offline'))
      await this.directory.statusChange(session, hangUp(response, wait * 1000));
    return this.turns.endingOf(await look(), turn);
  }
}
