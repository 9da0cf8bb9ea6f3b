import { Injectable } from '@nestjs/common';
import { agentsCall, listAgents } from '#features/agents';
import { HostAgents } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';

@Injectable()
export class AgentsService {
  constructor(
    private readonly directory: Directory,
    private readonly links: HostLinks,
  ) {}

  @Handles(listAgents)
  list({ person }: Caller): Promise<HostAgents[]> {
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
