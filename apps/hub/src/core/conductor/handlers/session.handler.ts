import { Injectable } from '@nestjs/common';
import type { Session } from '#protocol';
import type { Caller } from '../../access/caller.js';
import { Conversations } from '../../conversations/conversations.service.js';
import { Targets } from '../../conversations/targets.service.js';
import type { Handles } from '../handler.js';
import type { OldIntent } from '../old-intents.js';

@Injectable()
export class SessionHandler implements Handles<'use' | 'status'> {
  constructor(
    private readonly targets: Targets,
    private readonly conversations: Conversations,
  ) {}

  use(caller: Caller, intent: OldIntent<'use'>): Session {
    const session = this.targets.readable(caller, intent.session);
    this.conversations.choose(caller, session.id);
    return session;
  }

  status(caller: Caller, intent: OldIntent<'status'>): Session {
    return this.targets.readable(caller, intent.session);
  }
}
