import { Injectable } from '@nestjs/common';
import { LIMITS, type Intent, type IntentResult } from '#protocol';
import type { Caller } from '../../access/caller.js';
import { HostLinks } from '../../fleet/host-links.service.js';
import type { Handles } from '../handler.js';
import { Targets } from '../targets.service.js';

@Injectable()
export class TranscriptHandler implements Handles<'read' | 'excerpt' | 'screen'> {
  constructor(
    private readonly targets: Targets,
    private readonly links: HostLinks,
  ) {}

  async read(caller: Caller, intent: Intent<'read'>): Promise<IntentResult<'read'>> {
    const session = this.targets.readable(caller, intent.session);
    const { last, before, after, from, subagent } = intent;
    const query = { localId: session.localId, last, before, after, from, subagent };
    return { session, page: await this.links.call(session.host, 'transcript.page', query) };
  }

  async screen(caller: Caller, intent: Intent<'screen'>): Promise<IntentResult<'screen'>> {
    const session = this.targets.readable(caller, intent.session);
    return {
      session,
      screen: await this.links.call(session.host, 'screen', { localId: session.localId }),
    };
  }

  async excerpt(caller: Caller, intent: Intent<'excerpt'>): Promise<IntentResult<'excerpt'>> {
    const session = this.targets.readable(caller, intent.session);
    const latest = session.lastSeenAt === undefined ? session.replyId : undefined;
    const { message = latest, from = 0, chars = LIMITS.sliceChars } = intent;
    if (message === undefined) return { session };
    const query = { localId: session.localId, message, subagent: intent.subagent, from, chars };
    return {
      session,
      message,
      slice: await this.links.call(session.host, 'transcript.slice', query),
    };
  }
}
