import { Controller, Delete, Get, Param, Post } from '@nestjs/common';
import { z } from 'zod';
import { Schedule, ScheduleRun } from '#features/schedules';
import { Proposal } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Conductor } from '../conductor/conductor.service.js';
import { CurrentCaller } from './auth.guard.js';
import { Gives } from './openapi.js';

@Controller('api/schedules')
export class SchedulesController {
  constructor(private readonly conductor: Conductor) {}

  @Get()
  @Gives(
    z.array(Schedule),
    'The schedules on hosts that you reach. `when` on a send or a run makes one.',
  )
  list(@CurrentCaller() caller: Caller): Promise<Schedule[]> {
    return this.conductor.carryOut(caller, { kind: 'schedules' });
  }

  @Get(':code/runs')
  @Gives(z.array(ScheduleRun), 'Its last 20 runs, newest first.')
  history(@CurrentCaller() caller: Caller, @Param('code') code: string): Promise<ScheduleRun[]> {
    return this.conductor.carryOut(caller, { kind: 'scheduleHistory', code });
  }

  @Post(':code/pause')
  @Gives(Schedule, 'Pauses it.')
  pause(@CurrentCaller() caller: Caller, @Param('code') code: string): Promise<Schedule> {
    return this.conductor.carryOut(caller, { kind: 'stopSchedule', code, how: 'pause' });
  }

  @Delete(':code')
  @Gives(Schedule, 'Removes it, with its history.')
  remove(@CurrentCaller() caller: Caller, @Param('code') code: string): Promise<Schedule> {
    return this.conductor.carryOut(caller, { kind: 'stopSchedule', code, how: 'remove' });
  }

  @Post(':code/resume')
  @Gives(Proposal, 'Proposes that it goes on.')
  resume(@CurrentCaller() caller: Caller, @Param('code') code: string): Promise<Proposal> {
    return this.conductor.carryOut(caller, { kind: 'startSchedule', code, how: 'resume' });
  }

  @Post(':code/run')
  @Gives(Proposal, 'Proposes one run, now.')
  run(@CurrentCaller() caller: Caller, @Param('code') code: string): Promise<Proposal> {
    return this.conductor.carryOut(caller, { kind: 'startSchedule', code, how: 'run' });
  }
}
