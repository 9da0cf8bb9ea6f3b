import { Body, Controller, Get, Param, Post } from '@nestjs/common';
import { z } from 'zod';
import { fold, Proposal, WorkerRequest } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Answers } from '../../features/requests/answers.service.js';
import { Conductor } from '../conductor/conductor.service.js';
import { CurrentCaller } from './auth.guard.js';
import { AnswerBody, DenyBody } from './dto/actions.dto.js';
import { Gives } from './openapi.js';

const Code = (): ParameterDecorator => Param('code', { transform: fold });

/** An answer is its own confirmation, so each gives a proposal that is already confirmed. */
@Controller('api/requests')
export class RequestsController {
  constructor(
    private readonly conductor: Conductor,
    private readonly answers: Answers,
  ) {}

  @Get()
  @Gives(z.array(WorkerRequest), "Workers' open permission prompts and questions, oldest first.")
  list(@CurrentCaller() caller: Caller): Promise<WorkerRequest[]> {
    return this.conductor.carryOut(caller, { kind: 'requests' });
  }

  @Post(':code/approve')
  @Gives(Proposal, 'Allows it, this once.')
  approve(@CurrentCaller() caller: Caller, @Code() code: string): Proposal {
    return this.answers.settle(caller, { kind: 'approve', code });
  }

  @Post(':code/deny')
  @Gives(Proposal, 'Refuses it.')
  deny(@CurrentCaller() caller: Caller, @Code() code: string, @Body() body?: DenyBody): Proposal {
    return this.answers.settle(caller, { kind: 'deny', code, text: body?.reason });
  }

  @Post(':code/answer')
  @Gives(Proposal, 'Answers a question.')
  answer(
    @CurrentCaller() caller: Caller,
    @Code() code: string,
    @Body() { answer, choices }: AnswerBody,
  ): Proposal {
    return this.answers.settle(caller, { kind: 'answer', code, text: answer, choices });
  }
}
