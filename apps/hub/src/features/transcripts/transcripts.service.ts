import { Injectable } from '@nestjs/common';
import { getTurnEnding, readMessage, readMessages } from '#features/transcripts';
import {
  LIMITS,
  MessagePage,
  MessageSlice,
  pageCall,
  sliceCall,
  TurnEnding,
  type InputOf,
} from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { waitingAtMost } from '../../core/conductor/waiting.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Directory } from '../../core/fleet/directory.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { isWorking } from '../../core/notify/session-events.service.js';
import { TurnNotices } from '../../core/notify/turn-notices.service.js';
import { Authority } from '../../core/proposals/authority.service.js';

const DEFAULT_MESSAGES = 50;

@Injectable()
export class TranscriptsService {
  constructor(
    private readonly targets: Targets,
    private readonly links: HostLinks,
    private readonly directory: Directory,
    private readonly turns: TurnNotices,
    private readonly authority: Authority,
  ) {}

  @Handles(readMessages)
  page(
    caller: Caller,
    { session, last = DEFAULT_MESSAGES, ...query }: InputOf<typeof readMessages>,
  ): Promise<MessagePage> {
    const { host, localId } = this.targets.readable(caller, session);
    return this.links.call(host, pageCall, { localId, last, ...query });
  }

  @Handles(readMessage)
  slice(
    caller: Caller,
    { session, from = 0, chars = LIMITS.sliceChars, ...query }: InputOf<typeof readMessage>,
  ): Promise<MessageSlice> {
    const { host, localId } = this.targets.readable(caller, session);
    return this.links.call(host, sliceCall, { localId, from, chars, ...query });
  }

  @Handles(getTurnEnding)
  async turnEnding(
    caller: Caller,
    { session: reference, turn, wait = 0 }: InputOf<typeof getTurnEnding>,
    signal: AbortSignal,
  ): Promise<TurnEnding> {
    const session = this.targets.readable(caller, reference);
    if (session.turn === turn && (isWorking(session) || session.status === 'offline'))
      await waitingAtMost(wait, signal, (over) => this.directory.statusChange(session, over));
    this.authority.assertStillReaches(caller, session.host);
    return this.turns.endingOf(this.targets.readable(caller, session.id), turn);
  }
}
