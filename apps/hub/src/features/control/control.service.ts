import { Injectable } from '@nestjs/common';
import { assertWithinLimit, Refusal } from '#phrases';
import type { Proposal, Session, Step } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import type { Handles } from '../../core/conductor/handler.js';
import type { OldIntent } from '../../core/conductor/old-intents.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { Proposals } from '../../core/proposals/proposals.service.js';
import { assertHasControl, inSequence, Steps } from '../../core/proposals/steps.service.js';

/** Proposes what can be done to a session that exists. */
@Injectable()
export class ControlHandler implements Handles<
  'send' | 'interrupt' | 'exit' | 'takeover' | 'lease'
> {
  constructor(
    private readonly targets: Targets,
    private readonly steps: Steps,
    private readonly proposals: Proposals,
  ) {}

  async send(caller: Caller, intent: OldIntent<'send'>): Promise<Proposal> {
    return this.proposals.propose(caller, await this.stepsFor(caller, intent));
  }

  async stepsFor(caller: Caller, intent: OldIntent<'send'>, when?: 'later'): Promise<Step[]> {
    assertWithinLimit(intent.text);
    const references = intent.sessions.length > 0 ? intent.sessions : [undefined];
    const sessions = new Set(
      references.map((reference) => this.targets.writable(caller, reference)),
    );
    const needsMore =
      intent.interrupt ||
      intent.force ||
      [...sessions].some(({ control }) => control === 'takeover');
    if (when === 'later' && needsMore) throw new Refusal('only-plain-send');
    const runs = await Promise.all(
      [...sessions].map(async (session) => {
        const steps = await this.stepsToSend(session, intent);
        return intent.check
          ? [...steps, await this.steps.check(steps.at(-1)!, session.cwd, intent.check)]
          : steps;
      }),
    );
    return inSequence(...runs);
  }

  interrupt(caller: Caller, { session }: OldIntent<'interrupt'>): Proposal {
    return this.proposals.propose(caller, [
      this.steps.interrupt(this.targets.writable(caller, session)),
    ]);
  }

  exit(caller: Caller, { session }: OldIntent<'exit'>): Proposal {
    return this.proposals.propose(caller, [
      this.steps.exit(this.targets.writable(caller, session)),
    ]);
  }

  async takeover(caller: Caller, { session, force }: OldIntent<'takeover'>): Promise<Proposal> {
    return this.proposals.propose(caller, [
      await this.steps.takeover(this.targets.writable(caller, session), force),
    ]);
  }

  lease(caller: Caller, { session, minutes }: OldIntent<'lease'>): Proposal {
    return this.proposals.propose(caller, [
      this.steps.lease(this.targets.writable(caller, session), minutes),
    ]);
  }

  private async stepsToSend(
    session: Session,
    { text, interrupt, force }: OldIntent<'send'>,
  ): Promise<Step[]> {
    assertHasControl(session);
    if (session.control === 'takeover') {
      const send = this.steps.send(session, text, 'takeover');
      return [await this.steps.takeover(session, force || interrupt), send];
    }
    if (!interrupt || session.status === 'idle') return [this.steps.send(session, text)];
    return [this.steps.interrupt(session), this.steps.send(session, text, 'interruption')];
  }
}
