import { Injectable } from '@nestjs/common';
import { screenCall } from '#features/terminal';
import { LIMITS, pageCall, sliceCall } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import type { Handles } from '../../core/conductor/handler.js';
import type { IntentResult, OldIntent } from '../../core/conductor/old-intents.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';

@Injectable()
export class TranscriptHandler implements Handles<'read' | 'excerpt' | 'screen'> {
  constructor(
    private readonly targets: Targets,
    private readonly links: HostLinks,
  ) {}

  async read(caller: Caller, intent: OldIntent<'read'>): Promise<IntentResult<'read'>> {
    const session = this.targets.readable(caller, intent.session);
    const { last, before, after, from, subagent } = intent;
    const query = { localId: session.localId, last, before, after, from, subagent };
    return { session, page: await this.links.call(session.host, pageCall, query) };
  }

  async screen(caller: Caller, intent: OldIntent<'screen'>): Promise<IntentResult<'screen'>> {
    const session = this.targets.readable(caller, intent.session);
    return {
      session,
      screen: await this.links.call(session.host, screenCall, { localId: session.localId }),
    };
  }

  async excerpt(caller: Caller, intent: OldIntent<'excerpt'>): Promise<IntentResult<'excerpt'>> {
    const session = this.targets.readable(caller, intent.session);
    const latest = session.lastSeenAt === undefined ? session.replyId : undefined;
    const { message = latest, from = 0, chars = LIMITS.sliceChars } = intent;
    if (message === undefined) return { session };
    const query = { localId: session.localId, message, subagent: intent.subagent, from, chars };
    return {
      session,
      message,
      slice: await this.links.call(session.host, sliceCall, query),
    };
  }
}
