import { Obstructed, type Controls } from '#agents';
import { mayRaise, type Choices, type Setting } from '#features/tuning';
import { phrase, Refusal } from '#phrases';
import type { Outcome } from '#protocol';
import type { ActionOf } from '#registry/actions';
import { fitToShow, withControls } from '../../core/actions/controls.js';
import type { Attempt, Queued } from '../../core/actions/performer.js';
import type { Core } from '../../core/core.js';
import type { Policy } from '../../core/policy/policy.js';

export async function choicesIn(controls: Controls, setting: Setting): Promise<Choices> {
  const control = controls[`${setting}s`];
  const { options = [], current } = (await control?.list()) ?? {};
  return { options: fitToShow(options), current, takesAnyName: control?.takesAnyName };
}

export function assertConsented({ options }: Choices, name: string, policy: Policy): void {
  const isBypass = options.some((each) => each.name === name && each.bypasses);
  if (isBypass && !policy.settings.allow_bypass) throw new Refusal('bypass-forbidden');
}

export function switchSetting(
  action: ActionOf<'switch'>,
  attempt: Attempt,
  core: Core,
): Promise<Outcome | Queued> {
  const { setting, name, raises } = action;
  return withControls(action, core, attempt, async (controls) => {
    const choices = await choicesIn(controls, setting);
    const isOffered = choices.takesAnyName || choices.options.some((each) => each.name === name);
    if (!isOffered) throw new Refusal('not-offered', { name });
    assertConsented(choices, name, core.policy);
    if (setting === 'mode' && !raises && mayRaise(choices, name)) {
      if (choices.current) throw new Refusal('mode-changed');
      throw new Obstructed(phrase('wait-no-prompt'));
    }
    await controls[`${setting}s`]!.switchTo(name);
    return { state: 'done', reason: phrase('switched') };
  });
}
