import { Body, Controller, Delete, Get, Param, Patch, Post, StreamableFile } from '@nestjs/common';
import { ApiProduces } from '@nestjs/swagger';
import { z } from 'zod';
import { fold, HostInfo, Invitation } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Enrolment } from '../access/enrolment.service.js';
import { Installer } from '../access/installer.service.js';
import { Directory } from '../fleet/directory.service.js';
import { Accepts, CurrentCaller, Holder } from './auth.guard.js';
import { InviteBody, OwnerBody } from './dto/access.dto.js';
import { Gives } from './openapi.js';

@Controller('api/hosts')
export class HostsController {
  constructor(
    private readonly enrolment: Enrolment,
    private readonly directory: Directory,
    private readonly installer: Installer,
  ) {}

  @Get()
  @Gives(z.array(HostInfo), 'The hosts that you can reach.')
  list(@CurrentCaller() caller: Caller): HostInfo[] {
    return this.directory.describeHosts(caller.person);
  }

  @Post()
  @Gives(Invitation, 'Invites a host. The invitation works once, within a day.')
  invite(
    @CurrentCaller() caller: Caller,
    @Body() { name, ...options }: InviteBody,
  ): Promise<Invitation> {
    return this.enrolment.invite(caller, name, options);
  }

  @Get('installer')
  @Accepts(['installer'])
  @ApiProduces('text/javascript')
  @Gives(z.string(), "What an invitation's command downloads: this version of agentmesh.")
  async download(): Promise<StreamableFile> {
    return new StreamableFile(await this.installer.script(), { type: 'text/javascript' });
  }

  @Post('join')
  @Accepts(['invitation'])
  @Gives(
    z.object({ name: z.string(), token: z.string() }),
    "Trades an invitation for the host's token.",
  )
  join(@Holder() { host }: { host: string }): object {
    return this.enrolment.join(host);
  }

  @Patch(':name')
  @Gives(HostInfo, 'Gives a host to another owner.')
  setOwner(
    @CurrentCaller() caller: Caller,
    @Param('name') name: string,
    @Body() { owner }: OwnerBody,
  ): HostInfo {
    this.enrolment.setOwner(caller, fold(name), owner);
    return this.directory.host(fold(name))!.info;
  }

  @Delete(':name')
  @Gives(z.object({ name: z.string() }), 'Disconnects a host and ends its token.')
  revoke(@CurrentCaller() caller: Caller, @Param('name') name: string): object {
    this.enrolment.revoke(caller, fold(name));
    return { name: fold(name) };
  }
}
