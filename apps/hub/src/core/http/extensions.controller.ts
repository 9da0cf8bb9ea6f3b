import { Body, Controller, Get, Param, Post, Query } from '@nestjs/common';
import { ExtensionInventory } from '#features/extensions';
import { Proposal } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Conductor } from '../conductor/conductor.service.js';
import { CurrentCaller } from './auth.guard.js';
import {
  ExtensionBody,
  ExtensionCopyBody,
  ExtensionRoute,
  ExtensionsQuery,
} from './dto/extensions.dto.js';
import { Gives } from './openapi.js';

@Controller('api')
export class ExtensionsController {
  constructor(private readonly conductor: Conductor) {}

  @Get('extensions')
  @Gives(ExtensionInventory, "Skills, MCP servers, hooks and the like, from each host's files.")
  list(
    @CurrentCaller() caller: Caller,
    @Query() filter: ExtensionsQuery,
  ): Promise<ExtensionInventory> {
    return this.conductor.carryOut(caller, { kind: 'extensions', filter });
  }

  @Post('hosts/:host/extensions/copy')
  @Gives(Proposal, 'Proposes copying a skill, an MCP server or a hook from this host.')
  copy(
    @CurrentCaller() caller: Caller,
    @Param('host') host: string,
    @Body() { to, keep, ...extension }: ExtensionCopyBody,
  ): Promise<Proposal> {
    const intent = { kind: 'changeExtension', verb: 'copy', host, extension, to, keep } as const;
    return this.conductor.carryOut(caller, intent);
  }

  @Post('hosts/:host/extensions/:verb')
  @Gives(Proposal, 'Proposes enabling, disabling, removing or restoring one.')
  change(
    @CurrentCaller() caller: Caller,
    @Param() { host, verb }: ExtensionRoute,
    @Body() { ...extension }: ExtensionBody,
  ): Promise<Proposal> {
    return this.conductor.carryOut(caller, { kind: 'changeExtension', verb, host, extension });
  }
}
