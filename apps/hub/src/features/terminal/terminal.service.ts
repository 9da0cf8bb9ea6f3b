import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { getPicture, getScreen, proposeLease, releaseLease, screenCall } from '#features/terminal';
import { phrase, Refusal } from '#phrases';
import { pictureOf } from '#picture';
import { PaneScreen, Proposal, type FileResult, type InputOf } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { Proposals } from '../../core/proposals/proposals.service.js';
import { runningWorker, stepFor } from '../../core/proposals/steps.js';
import { Leases } from './leases.service.js';

const LEASE_MINUTES = 10;

@Injectable()
export class TerminalService {
  constructor(
    private readonly targets: Targets,
    private readonly links: HostLinks,
    private readonly proposals: Proposals,
    private readonly leases: Leases,
  ) {}

  @Handles(getScreen)
  screen(caller: Caller, { session }: InputOf<typeof getScreen>): Promise<PaneScreen> {
    const { host, localId } = this.targets.readable(caller, session);
    return this.links.call(host, screenCall, { localId });
  }

  @Handles(getPicture)
  async picture(caller: Caller, input: InputOf<typeof getPicture>): Promise<FileResult> {
    return { content: [await pictureOf(await this.screen(caller, input))] };
  }

  @Handles(proposeLease)
  lease(caller: Caller, input: InputOf<typeof proposeLease>): Proposal {
    const session = this.targets.writable(caller, input.session);
    const { localId } = session;
    const minutes = input.minutes ?? LEASE_MINUTES;
    const worker = runningWorker(session);
    if (session.control !== 'tmux') throw new Refusal('no-screen');
    const action = { kind: 'lease', localId, worker, lease: randomUUID(), minutes } as const;
    return this.proposals.propose(caller, [
      stepFor(session, action, [phrase('lease-terms', { minutes })]),
    ]);
  }

  @Handles(releaseLease)
  release(caller: Caller, { lease }: InputOf<typeof releaseLease>): object {
    this.leases.release(caller, lease);
    return {};
  }
}
