import { Injectable } from '@nestjs/common';
import { Changes, changesCall, getChanges } from '#features/changes';
import type { InputOf } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';

@Injectable()
export class ChangesService {
  constructor(
    private readonly targets: Targets,
    private readonly links: HostLinks,
  ) {}

  @Handles(getChanges)
  changes(caller: Caller, { session, ...query }: InputOf<typeof getChanges>): Promise<Changes> {
    const { host, localId } = this.targets.readable(caller, session);
    return this.links.call(host, changesCall, { localId, ...query });
  }
}
