import { Body, Controller, Delete, Param, Post, Res } from '@nestjs/common';
import { ApiProduces } from '@nestjs/swagger';
import type { Response } from 'express';
import { z } from 'zod';
import { ConsultPart } from '#features/consult';
import { labelOf } from '#wording';
import type { Caller } from '../access/caller.js';
import { Conductor } from '../conductor/conductor.service.js';
import { CurrentCaller } from './auth.guard.js';
import { AskBody } from './dto/sessions.dto.js';
import { hangUp } from './hang-up.js';
import { JSON_LINES, streamLines } from './json-lines.js';
import { Gives } from './openapi.js';

@Controller('api')
export class ConsultsController {
  constructor(private readonly conductor: Conductor) {}

  @Post('sessions/:session/ask')
  @ApiProduces(JSON_LINES)
  @Gives(
    ConsultPart,
    'Has a read-only fork of the worker answer, a line at a time. Hanging up stops it.',
  )
  async ask(
    @CurrentCaller() caller: Caller,
    @Param('session') session: string,
    @Body() { question }: AskBody,
    @Res() response: Response,
  ): Promise<void> {
    const consult = await this.conductor.carryOut(caller, { kind: 'ask', session, question });
    hangUp(response).addEventListener('abort', consult.stop);
    await streamLines<ConsultPart>(response, async (write) => {
      write({ session: consult.session.id, label: labelOf(consult.session) });
      for await (const text of consult.text) write({ text });
      write(await consult.result);
    });
  }

  @Delete('consults')
  @Gives(z.object({ stopped: z.number() }), 'Stops your running consults.')
  async stop(@CurrentCaller() caller: Caller): Promise<object> {
    return { stopped: await this.conductor.carryOut(caller, { kind: 'stop' }) };
  }
}
