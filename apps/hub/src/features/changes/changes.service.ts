import { Injectable } from '@nestjs/common';
import { changesCall } from '#features/changes';
import type { Caller } from '../../core/access/caller.js';
import type { Handles } from '../../core/conductor/handler.js';
import type { IntentResult, OldIntent } from '../../core/conductor/old-intents.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';

@Injectable()
export class ChangesHandler implements Handles<'changes'> {
  constructor(
    private readonly targets: Targets,
    private readonly links: HostLinks,
  ) {}

  async changes(caller: Caller, intent: OldIntent<'changes'>): Promise<IntentResult<'changes'>> {
    const session = this.targets.readable(caller, intent.session);
    const query = { localId: session.localId, diff: intent.diff, file: intent.file };
    return { session, changes: await this.links.call(session.host, changesCall, query) };
  }
}
