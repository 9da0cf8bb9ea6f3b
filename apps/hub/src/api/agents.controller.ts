import { Controller, Get } from '@nestjs/common';
import { z } from 'zod';
import { HostAgents } from '#protocol';
import type { Caller } from '../access/caller.js';
import { Directory } from '../fleet/directory.service.js';
import { HostLinks } from '../fleet/host-links.service.js';
import { By } from './auth.guard.js';
import { Gives } from './openapi.js';

/** A login shell, and then an agent's own start. */
const SURVEY_TIMEOUT_MS = 35_000;

@Controller('api/agents')
export class AgentsController {
  constructor(
    private readonly directory: Directory,
    private readonly links: HostLinks,
  ) {}

  @Get()
  @Gives(z.array(HostAgents), "Each host's agents, with their versions and capabilities.")
  list(@By() { person }: Caller): Promise<HostAgents[]> {
    return Promise.all(
      this.directory.hostsOf(person).map(({ name: host }) =>
        this.links.call(host, 'agents', {}, SURVEY_TIMEOUT_MS).then(
          (agents) => ({ host, agents }),
          (error: Error) => ({ host, agents: [], failure: error.message }),
        ),
      ),
    );
  }
}
