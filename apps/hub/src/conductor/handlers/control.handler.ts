import { Injectable } from '@nestjs/common';
import type { Intent, Proposal, Session, Step } from '#protocol';
import { assertWithinLimit, Refusal } from '#text';
import type { Caller } from '../../access/caller.js';
import { Proposals } from '../../proposals/proposals.service.js';
import type { Handles } from '../handler.js';
import { assertHasControl, inSequence, Steps } from '../steps.service.js';
import { Targets } from '../targets.service.js';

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

  async send(caller: Caller, intent: Intent<'send'>): Promise<Proposal> {
    return this.proposals.propose(caller, await this.stepsFor(caller, intent));
  }

  async stepsFor(caller: Caller, intent: Intent<'send'>, when?: 'later'): Promise<Step[]> {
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

  interrupt(caller: Caller, { session }: Intent<'interrupt'>): Proposal {
    return this.proposals.propose(caller, [
      this.steps.interrupt(this.targets.writable(caller, session)),
    ]);
  }

  exit(caller: Caller, { session }: Intent<'exit'>): Proposal {
    return this.proposals.propose(caller, [
      this.steps.exit(this.targets.writable(caller, session)),
    ]);
  }

  async takeover(caller: Caller, { session, force }: Intent<'takeover'>): Promise<Proposal> {
    return this.proposals.propose(caller, [
      await this.steps.takeover(this.targets.writable(caller, session), force),
    ]);
  }

  lease(caller: Caller, { session, minutes }: Intent<'lease'>): Proposal {
    return this.proposals.propose(caller, [
      this.steps.lease(this.targets.writable(caller, session), minutes),
    ]);
  }

  private async stepsToSend(
    session: Session,
    { text, interrupt, force }: Intent<'send'>,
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
