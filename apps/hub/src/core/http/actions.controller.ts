import { Body, Controller, Param, Post } from '@nestjs/common';
import { Proposal } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Conductor } from '../conductor/conductor.service.js';
import type { OldIntent } from '../conductor/old-intents.js';
import { CurrentCaller } from './auth.guard.js';
import { LeaseBody, PresetRunBody, RunBody, SendBody, TakeoverBody } from './dto/actions.dto.js';
import { Gives } from './openapi.js';

/** Each of these only makes a proposal. */
@Controller('api')
export class ActionsController {
  constructor(private readonly conductor: Conductor) {}

  @Post('sessions/:session/send')
  @Gives(Proposal, 'Proposes typing a message, after a takeover if the session needs one.')
  send(
    @CurrentCaller() caller: Caller,
    @Param('session') session: string,
    @Body() { also = [], when, timeZone, ...body }: SendBody,
  ): Promise<Proposal> {
    return this.nowOrLater(
      caller,
      { kind: 'send', sessions: [session, ...also], ...body },
      when,
      timeZone,
    );
  }

  @Post('sessions/:session/interrupt')
  @Gives(Proposal, 'Proposes ending the current turn.')
  interrupt(@CurrentCaller() caller: Caller, @Param('session') session: string): Promise<Proposal> {
    return this.conductor.carryOut(caller, { kind: 'interrupt', session });
  }

  @Post('sessions/:session/exit')
  @Gives(Proposal, 'Proposes ending the agent.')
  exit(@CurrentCaller() caller: Caller, @Param('session') session: string): Promise<Proposal> {
    return this.conductor.carryOut(caller, { kind: 'exit', session });
  }

  @Post('sessions/:session/takeover')
  @Gives(Proposal, 'Proposes moving the session into tmux, or resuming it there.')
  takeover(
    @CurrentCaller() caller: Caller,
    @Param('session') session: string,
    @Body() body?: TakeoverBody,
  ): Promise<Proposal> {
    return this.conductor.carryOut(caller, { kind: 'takeover', session, force: body?.force });
  }

  @Post('sessions/:session/lease')
  @Gives(Proposal, "Proposes that you may type into the worker's pane for a while.")
  lease(
    @CurrentCaller() caller: Caller,
    @Param('session') session: string,
    @Body() body?: LeaseBody,
  ): Promise<Proposal> {
    return this.conductor.carryOut(caller, { kind: 'lease', session, minutes: body?.minutes });
  }

  @Post('hosts/:host/run')
  @Gives(Proposal, 'Proposes a new session in tmux.')
  run(
    @CurrentCaller() caller: Caller,
    @Param('host') host: string,
    @Body() { when, timeZone, ...body }: RunBody,
  ): Promise<Proposal> {
    return this.nowOrLater(caller, { kind: 'run', host, ...body }, when, timeZone);
  }

  @Post('presets/:preset/run')
  @Gives(Proposal, 'Proposes a new session from a preset.')
  runPreset(
    @CurrentCaller() caller: Caller,
    @Param('preset') preset: string,
    @Body() body?: PresetRunBody,
  ): Promise<Proposal> {
    const { when, timeZone, ...rest } = body ?? {};
    return this.nowOrLater(caller, { kind: 'run', preset, ...rest }, when, timeZone);
  }

  @Post('proposals/:code/fix')
  @Gives(Proposal, "Proposes sending its failed check's output to the worker, and checking again.")
  fix(@CurrentCaller() caller: Caller, @Param('code') code: string): Promise<Proposal> {
    return this.conductor.carryOut(caller, { kind: 'fix', code });
  }

  private nowOrLater(
    caller: Caller,
    action: OldIntent<'send' | 'run'>,
    when?: string,
    timeZone?: string,
  ): Promise<Proposal> {
    return this.conductor.carryOut(
      caller,
      when === undefined ? action : { kind: 'schedule', when, timeZone, action },
    );
  }
}
