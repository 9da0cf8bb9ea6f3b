import { Injectable } from '@nestjs/common';
import type { Intent, Session } from '#protocol';
import type { Caller } from '../../access/caller.js';
import { Conversations } from '../conversations.service.js';
import type { Handles } from '../handler.js';
import { Targets } from '../targets.service.js';

@Injectable()
export class SessionHandler implements Handles<'use' | 'status'> {
  constructor(
    private readonly targets: Targets,
    private readonly conversations: Conversations,
  ) {}

  use(caller: Caller, intent: Intent<'use'>): Session {
    const session = this.targets.readable(caller, intent.session);
    this.conversations.choose(caller, session.id);
    return session;
  }

  status(caller: Caller, intent: Intent<'status'>): Session {
    return this.targets.readable(caller, intent.session);
  }
}
