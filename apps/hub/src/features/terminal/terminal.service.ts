import { Injectable } from '@nestjs/common';
import { getPicture, getScreen, proposeLease, releaseLease, screenCall } from '#features/terminal';
import { pictureOf } from '#picture';
import { PaneScreen, Proposal, type FileResult, type InputOf } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { Proposals } from '../../core/proposals/proposals.service.js';
import { Steps } from '../../core/proposals/steps.service.js';
import { Leases } from './leases.service.js';

@Injectable()
export class TerminalService {
  constructor(
    private readonly targets: Targets,
    private readonly links: HostLinks,
    private readonly steps: Steps,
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
  lease(caller: Caller, { session, minutes }: InputOf<typeof proposeLease>): Proposal {
    return this.proposals.propose(caller, [
      this.steps.lease(this.targets.writable(caller, session), minutes),
    ]);
  }

  @Handles(releaseLease)
  release(caller: Caller, { lease }: InputOf<typeof releaseLease>): object {
    this.leases.release(caller, lease);
    return {};
  }
}
