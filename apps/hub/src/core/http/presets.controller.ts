import { Body, Controller, Delete, Get, Param, Post } from '@nestjs/common';
import { z } from 'zod';
import { Preset } from '#features/presets';
import type { Caller } from '../access/caller.js';
import { Conductor } from '../conductor/conductor.service.js';
import { CurrentCaller } from './auth.guard.js';
import { PresetBody } from './dto/work.dto.js';
import { Gives } from './openapi.js';

@Controller('api/presets')
export class PresetsController {
  constructor(private readonly conductor: Conductor) {}

  @Get()
  @Gives(z.array(Preset), "The team's presets.")
  list(@CurrentCaller() caller: Caller): Promise<Preset[]> {
    return this.conductor.carryOut(caller, { kind: 'presets' });
  }

  @Post()
  @Gives(Preset, 'Saves a preset.')
  add(@CurrentCaller() caller: Caller, @Body() { name, ...rest }: PresetBody): Promise<Preset> {
    return this.conductor.carryOut(caller, { kind: 'addPreset', name, ...rest });
  }

  @Delete(':name')
  @Gives(Preset, 'Removes one of yours; for an admin, any.')
  remove(@CurrentCaller() caller: Caller, @Param('name') name: string): Promise<Preset> {
    return this.conductor.carryOut(caller, { kind: 'removePreset', name });
  }
}
