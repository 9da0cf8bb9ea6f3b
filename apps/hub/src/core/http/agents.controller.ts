import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';
import { agentsCall } from '#features/agents';
import { HostAgents } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Directory } from '../fleet/directory.service.js';
import { HostLinks } from '../fleet/host-links.service.js';
import { CurrentCaller } from './auth.guard.js';
import { Gives } from './openapi.js';

@Controller('api/agents')
export class AgentsController {
  constructor(
    private readonly directory: Directory,
    private readonly links: HostLinks,
  ) {}

  @Get()
  @Gives(z.array(HostAgents), "Each host's agents, with their versions and capabilities.")
  list(@CurrentCaller() { person }: Caller): Promise<HostAgents[]> {
    return Promise.all(
      this.directory.hostsOf(person).map(({ name: host }) =>
        this.links.call(host, agentsCall, {}).then(
          (agents) => ({ host, agents }),
          (error: Error) => ({ host, agents: [], failure: error.message }),
        ),
      ),
    );
  }
}
