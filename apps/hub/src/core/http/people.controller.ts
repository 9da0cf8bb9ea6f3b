import { Body, Controller, Delete, Get, Param, Patch, Post } from '@nestjs/common';
import { z } from 'zod';
import { fold, PersonInfo } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Endpoint } from '../access/endpoint.js';
import { Links } from '../access/links.service.js';
import { Team } from '../access/team.service.js';
import { CurrentCaller } from './auth.guard.js';
import { LinkBody, NewPersonBody, PersonChangesBody } from './dto/access.dto.js';
import { Gives } from './openapi.js';

const Name = (): ParameterDecorator => Param('name', { transform: fold });

@Controller('api/people')
export class PeopleController {
  constructor(
    private readonly team: Team,
    private readonly links: Links,
    private readonly endpoint: Endpoint,
  ) {}

  @Get()
  @Gives(z.array(PersonInfo), 'The team.')
  list(@CurrentCaller() caller: Caller): PersonInfo[] {
    return this.team.list(caller);
  }

  @Post()
  @Gives(
    PersonInfo.extend({ token: z.string(), url: z.string() }),
    'Adds a person. Their token is shown only now.',
  )
  add(@CurrentCaller() caller: Caller, @Body() { hosts, ...person }: NewPersonBody): object {
    return {
      ...this.team.add(caller, { ...person, hosts: grants(hosts) }),
      url: this.endpoint.publicUrl,
    };
  }

  @Patch(':name')
  @Gives(PersonInfo, "Changes a person's role, hosts or language.")
  change(
    @CurrentCaller() caller: Caller,
    @Name() name: string,
    @Body() { hosts, ...changes }: PersonChangesBody,
  ): PersonInfo {
    return this.team.change(caller, name, { ...changes, hosts: grants(hosts) });
  }

  @Delete(':name')
  @Gives(PersonInfo, 'Removes a person, with their tokens and links. Their hosts become yours.')
  remove(@CurrentCaller() caller: Caller, @Name() name: string): PersonInfo {
    return this.team.remove(caller, name);
  }

  @Post(':name/links')
  @Gives(PersonInfo, 'Links an IM sender to a person.')
  link(
    @CurrentCaller() caller: Caller,
    @Name() name: string,
    @Body() { sender }: LinkBody,
  ): PersonInfo {
    return this.links.link(caller, name, sender);
  }

  @Delete(':name/links/:sender')
  @Gives(PersonInfo, 'Undoes a link.')
  unlink(
    @CurrentCaller() caller: Caller,
    @Name() name: string,
    @Param('sender') sender: string,
  ): PersonInfo {
    return this.links.unlink(caller, name, sender);
  }

  @Post(':name/link-code')
  @Gives(
    z.object({ code: z.string(), expiresAt: z.number() }),
    'A one-use code to send as `link CODE`.',
  )
  linkCode(@CurrentCaller() caller: Caller, @Name() name: string): object {
    return this.links.createCode(caller, name);
  }
}

function grants(hosts: string[] | undefined): PersonInfo['hosts'] | undefined {
  return hosts?.includes('all') ? 'all' : hosts;
}
