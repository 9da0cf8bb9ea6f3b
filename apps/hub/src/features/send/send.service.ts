import { Injectable } from '@nestjs/common';
import { proposeSend } from '#features/send';
import { assertWithinLimit, Refusal } from '#phrases';
import { Proposal, Session, Step, type InputOf } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { assertHasControl, inSequence } from '../../core/proposals/steps.js';
import { ControlSteps } from '../control/control-steps.js';
import { SchedulesService } from '../schedules/schedules.service.js';
import { SendSteps } from './send-steps.js';

type Message = InputOf<typeof proposeSend>;

@Injectable()
export class SendService {
  constructor(
    private readonly targets: Targets,
    private readonly steps: SendSteps,
    private readonly control: ControlSteps,
    private readonly schedules: SchedulesService,
  ) {}

  @Handles(proposeSend)
  send(caller: Caller, input: Message): Promise<Proposal> {
    return this.schedules.proposeNowOrLater(caller, input, () => this.stepsFor(caller, input));
  }

  private async stepsFor(caller: Caller, input: Message): Promise<Step[]> {
    assertWithinLimit(input.text);
    const { session: first, also = [], when, interrupt, force, check } = input;
    const sessions = [
      ...new Set([first, ...also].map((reference) => this.targets.writable(caller, reference))),
    ];
    const needsMore = interrupt || force || sessions.some(({ control }) => control === 'takeover');
    if (when !== undefined && needsMore) throw new Refusal('only-plain-send');
    const runs = sessions.map(async (session) => {
      const steps = await this.stepsToSend(session, input);
      if (check) steps.push(await this.steps.checkAfter(steps.at(-1)!, session.cwd, check));
      return steps;
    });
    return inSequence(...(await Promise.all(runs)));
  }

  private async stepsToSend(
    session: Session,
    { text, when, interrupt, force }: Message,
  ): Promise<Step[]> {
    assertHasControl(session);
    if (session.control === 'takeover') {
      const send = this.steps.send(session, text, 'after-takeover');
      return [await this.control.takeover(session, force || interrupt), send];
    }
    if (!interrupt || session.status === 'idle')
      return [this.steps.send(session, text, when === undefined ? 'now' : 'scheduled')];
    return [this.control.interrupt(session), this.steps.send(session, text, 'after-interruption')];
  }
}
