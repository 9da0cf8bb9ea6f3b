import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { choosesOnlyLast, keyNamed, MOST_KEYS, proposePress } from '#features/press';
import { screenCall } from '#features/terminal';
import { phrase, Refusal } from '#phrases';
import type { InputOf, Proposal } from '#protocol';
import { maskedScreen, secretsInCommand } from '#secrets';
import { compactScreen, labelOf, spelledOut } from '#wording';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { Proposals } from '../../core/proposals/proposals.service.js';
import { Requests } from '../../core/proposals/requests.service.js';
import { runningWorker, stepFor } from '../../core/proposals/steps.js';

@Injectable()
export class PressService {
  constructor(
    private readonly targets: Targets,
    private readonly links: HostLinks,
    private readonly requests: Requests,
    private readonly proposals: Proposals,
  ) {}

  @Handles(proposePress)
  async propose(caller: Caller, input: InputOf<typeof proposePress>): Promise<Proposal> {
    const keys = input.keys.flatMap((word) => keyNamed(word) ?? []);
    const isCounted = keys.length > 0 && keys.length <= MOST_KEYS;
    if (!isCounted || keys.length < input.keys.length || !choosesOnlyLast(keys))
      throw new Refusal('press-bad-keys', { most: MOST_KEYS });

    const { id, host, localId } = this.targets.writable(caller, input.session);
    const shown = await this.links.call(host, screenCall, { localId });
    // Some dialogs are noticed only when the pane is looked at, so the session is taken afresh.
    const session = this.targets.writable(caller, id);
    const worker = runningWorker(session);
    if (session.status !== 'waiting')
      throw new Refusal('press-no-dialog', { label: labelOf(session) });
    const request = this.requests.of(id);
    if (request && request.kind !== 'unknown')
      throw new Refusal('press-known-dialog', { code: request.code });

    const screen = spelledOut(compactScreen(maskedScreen(shown, secretsInCommand).text));
    const hash = createHash('sha256').update(shown.text).digest('hex');
    const action = { kind: 'press', localId, worker, keys, screen, hash } as const;
    return this.proposals.propose(caller, [stepFor(session, action, [phrase('press-terms')])]);
  }
}
