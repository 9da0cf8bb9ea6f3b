import { Injectable } from '@nestjs/common';
import { proposeSend } from '#features/send';
import { assertWithinLimit, phrase, Refusal } from '#phrases';
import { Proposal, Session, Step, type InputOf } from '#protocol';
import type { Caller } from '../../core/access/caller.js';
import { Handles } from '../../core/conductor/handles.js';
import { Targets } from '../../core/conversations/targets.service.js';
import { assertHasControl, inSequence } from '../../core/proposals/steps.js';
import { CommandSteps, isCommandLike } from '../commands/command-steps.js';
import { ControlSteps } from '../control/control-steps.js';
import { SchedulesService } from '../schedules/schedules.service.js';
import { SendSteps, type When } from './send-steps.js';

type Message = InputOf<typeof proposeSend>;

@Injectable()
export class SendService {
  constructor(
    private readonly targets: Targets,
    private readonly steps: SendSteps,
    private readonly commands: CommandSteps,
    private readonly control: ControlSteps,
    private readonly schedules: SchedulesService,
  ) {}

  @Handles(proposeSend)
  send(caller: Caller, input: Message): Promise<Proposal> {
    return this.schedules.proposeNowOrLater(caller, input, () => this.stepsFor(caller, input));
  }

  private async stepsFor(caller: Caller, input: Message): Promise<Step[]> {
    assertWithinLimit(input.text);
    const { session: first, also = [], when, now, interrupt, force, check } = input;
    if (now && interrupt) throw new Refusal('now-or-interrupt');
    const sessions = [
      ...new Set([first, ...also].map((reference) => this.targets.writable(caller, reference))),
    ];
    const needsMore =
      now || interrupt || force || sessions.some(({ control }) => control === 'takeover');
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
    { text, when, now, asText, interrupt, force }: Message,
  ): Promise<Step[]> {
    assertHasControl(session);
    const step = async (at: When): Promise<Step> => {
      const send = this.steps.send(session, text, at);
      if (asText || !isCommandLike(text)) return send;
      const command = await this.commands.stepFor(session, text, at);
      const why = at === 'after-takeover' ? 'commands-need-takeover' : 'not-a-command-there';
      return command ?? { ...send, notes: [...send.notes, phrase(why)] };
    };
    if (session.control === 'takeover')
      return [
        await this.control.takeover(session, force || interrupt),
        await step('after-takeover'),
      ];
    if (interrupt && session.status !== 'idle')
      return [this.control.interrupt(session), await step('after-interruption')];
    return [await step(when !== undefined ? 'scheduled' : now ? 'now' : 'next')];
  }
}
