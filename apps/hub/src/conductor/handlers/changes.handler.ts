import { Injectable } from '@nestjs/common';
import type { Intent, IntentResult } from '#protocol';
import type { Caller } from '../../access/caller.js';
import { HostLinks } from '../../fleet/host-links.service.js';
import type { Handles } from '../handler.js';
import { Targets } from '../targets.service.js';

/** Longer than the host gives git. */
const TIMEOUT_MS = 35_000;

@Injectable()
export class ChangesHandler implements Handles<'changes'> {
  constructor(
    private readonly targets: Targets,
    private readonly links: HostLinks,
  ) {}

  async changes(caller: Caller, intent: Intent<'changes'>): Promise<IntentResult<'changes'>> {
    const session = this.targets.readable(caller, intent.session);
    const query = { localId: session.localId, diff: intent.diff, file: intent.file };
    return { session, changes: await this.links.call(session.host, 'changes', query, TIMEOUT_MS) };
  }
}
