import { once } from 'node:events';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import { ApiProduces } from '@nestjs/swagger';
import type { Response } from 'express';
import { z } from 'zod';
import { Changes } from '#features/changes';
import { Digest } from '#features/digest';
import { Findings } from '#features/search';
import { UsageReport } from '#features/usage';
import type { Caller } from '../access/caller.js';
import { Conductor } from '../conductor/conductor.service.js';
import { CurrentCaller } from './auth.guard.js';
import {
  ChangesParameters,
  DigestParameters,
  SearchParameters,
  UsageParameters,
} from './dto/reports.dto.js';
import { Gives } from './openapi.js';

@Controller('api')
export class ReportsController {
  constructor(private readonly conductor: Conductor) {}

  @Get('search')
  @Gives(Findings, "Sessions whose prompts, replies or edited files' names have these words.")
  search(
    @CurrentCaller() caller: Caller,
    @Query() { text, host, limit }: SearchParameters,
  ): Promise<Findings> {
    return this.conductor.carryOut(caller, { kind: 'search', text, host, limit });
  }

  @Get('usage')
  @Gives(UsageReport, 'Tokens and estimated cost, and how full each live context is.')
  usage(
    @CurrentCaller() caller: Caller,
    @Query() { days, all, host, timeZone }: UsageParameters,
  ): Promise<UsageReport> {
    return this.conductor.carryOut(caller, { kind: 'usage', days, all, host, timeZone });
  }

  @Get('digest')
  @Gives(Digest, 'What waits, what failed, what finished and what goes on, for each host.')
  digest(@CurrentCaller() caller: Caller, @Query() { minutes }: DigestParameters): Promise<Digest> {
    return this.conductor.carryOut(caller, { kind: 'digest', ms: minutes && minutes * 60_000 });
  }

  @Get('sessions/:session/changes')
  @Gives(Changes, "How the session's working tree differs from its last commit.")
  async changes(
    @CurrentCaller() caller: Caller,
    @Param('session') session: string,
    @Query() { diff, file }: ChangesParameters,
  ): Promise<Changes> {
    return (await this.conductor.carryOut(caller, { kind: 'changes', session, diff, file }))
      .changes;
  }

  @Get('sessions/:session/export')
  @ApiProduces('text/markdown')
  @Gives(
    z.string(),
    'The whole transcript as Markdown. A failure on the way breaks the connection.',
  )
  async export(
    @CurrentCaller() caller: Caller,
    @Param('session') reference: string,
    @Res() response: Response,
  ): Promise<void> {
    const intent = { kind: 'export', session: reference } as const;
    const { session, markdown } = await this.conductor.carryOut(caller, intent);
    const parts = Readable.from(markdown, { highWaterMark: 1 });
    // Until there is something to send, a failure can still be an ordinary refusal.
    await once(parts, 'readable');
    response.attachment(`${session.handle.replace(':', '-')}.md`);
    await pipeline(parts, response);
  }
}
