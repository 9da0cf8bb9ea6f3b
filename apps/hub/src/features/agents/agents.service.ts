import { Injectable } from '@nestjs/common';
import { agentsCall, listAgents } from '#features/agents';
import { HostAgents } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { HostFanOut } from '../../core/fleet/host-fan-out.service.js';

@Injectable()
export class AgentsService {
  constructor(
    private readonly directory: Directory,
    private readonly fanOut: HostFanOut,
  ) {}

  @Handles(listAgents)
  async list({ person }: Caller): Promise<HostAgents[]> {
    const results = await this.fanOut.call(this.directory.hostsOf(person), agentsCall, () => ({}));
    return results.map(({ entry, result = [], error }) => ({
      host: entry.name,
      agents: result,
      failure: error?.message,
    }));
  }
}
