import { Controller, Delete, Param } from '@nestjs/common';
import { z } from 'zod';
import type { Caller } from '../access/caller.js';
import { Leases } from '../../features/terminal/leases.service.js';
import { CurrentCaller } from './auth.guard.js';
import { Gives } from './openapi.js';

@Controller('api/leases')
export class LeasesController {
  constructor(private readonly leases: Leases) {}

  @Delete(':lease')
  @Gives(z.object({}), 'Gives a keyboard back before its lease runs out.')
  release(@CurrentCaller() caller: Caller, @Param('lease') lease: string): object {
    this.leases.release(caller, lease);
    return {};
  }
}
