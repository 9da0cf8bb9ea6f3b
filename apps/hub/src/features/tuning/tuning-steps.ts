import { Injectable } from '@nestjs/common';
import { choicesCall, mayRaise, type Choices, type Setting } from '#features/tuning';
import { phrase, Refusal } from '#phrases';
import { OPTION_NAME, optionNamed, planCall, type Session, type Step } from '#protocol';
import { snippet } from '#text';
import { obstacleTo } from '#wording';
import { HostLinks } from '../../core/fleet/host-links.service.js';
import { reachableWorker, runningWorker, stepFor } from '../../core/proposals/steps.js';

@Injectable()
export class TuningSteps {
  constructor(private readonly links: HostLinks) {}

  async choicesOf(session: Session, setting: Setting): Promise<Choices> {
    const { host, localId } = session;
    reachableWorker(session);
    return this.links.call(host, choicesCall, { localId, setting });
  }

  async stepFor(session: Session, setting: Setting, word: string): Promise<Step> {
    const choices = await this.choicesOf(session, setting);
    const { options, current, takesAnyName } = choices;
    if (options.length === 0 && !takesAnyName) throw new Refusal(`no-${setting}-switch`);
    const option = optionNamed(options, word.trim());
    const name = option?.name ?? word.trim();
    if (!option && !(takesAnyName && OPTION_NAME.test(name))) {
      const known = snippet(options.map((each) => each.name).join(', '), 300);
      throw new Refusal('no-such-choice', { name: snippet(name, 40), known });
    }

    const { host, localId } = session;
    const raises = setting === 'mode' && mayRaise(choices, name);
    const worker = runningWorker(session);
    const action = { kind: 'switch', localId, worker, setting, name, raises } as const;
    // The host has the last word on bypassing, and says it before anything is proposed.
    if (option?.bypasses) await this.links.call(host, planCall, { action });
    const raising = option?.bypasses ? 'mode-bypasses' : current ? 'mode-raises' : 'mode-may-raise';
    const notes = [
      raises && phrase(raising),
      !option && phrase('model-unlisted'),
      obstacleTo(session),
    ];
    return stepFor(
      session,
      action,
      notes.filter((note) => !!note),
    );
  }
}
