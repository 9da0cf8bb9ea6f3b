import type { HubClient } from '#client';
import { Refusal } from '#phrases';
import type { Proposal } from '#protocol';
import { quoted } from '#text';
import { describeProgress, describeProposal, isMoving } from '#wording';
import { connect, route } from './hub.js';
import type { JsonOption } from './options.js';
import { remark, show, voice } from './output.js';
import { ask, isYes } from './question.js';

export interface DecideOptions extends JsonOption {
  yes?: boolean;
  /** True waits for the worker's answer too; false, for nothing. */
  wait?: boolean;
}

export async function propose(path: string, body: object, options: DecideOptions): Promise<void> {
  const hub = connect();
  await decide(hub, await hub.call<Proposal>('POST', path, body), options);
}

/** Shows the proposal, confirms it if the person says so, and fails unless all of it was done. */
export async function decide(
  hub: HubClient,
  proposal: Proposal,
  options: DecideOptions,
): Promise<void> {
  const { id, code } = proposal;
  const isQuiet = options.json && options.yes;
  if (!isQuiet) remark(describeProposal(voice, proposal));

  const answer = options.yes ? 'yes' : await ask('Go ahead? [y/N] ');
  if (answer === undefined) {
    await show(options, proposal, () => '');
    throw new Error(
      `Nothing was done, as nobody answered. Run \`agentmesh confirm ${code}\`, or pass --yes.`,
    );
  }
  if (!isYes(answer)) {
    await show(options, await hub.call('POST', route`proposals/${id}/cancel`), () => '');
    throw new Error(voice.say('cancelled', { code }));
  }

  await report(hub, await hub.call<Proposal>('POST', route`proposals/${id}/confirm`), options);
}

export async function report(
  hub: HubClient,
  confirmed: Proposal,
  options: DecideOptions,
): Promise<void> {
  if (options.wait && !confirmed.timing)
    return (await import('./await-answer.js')).awaitAnswer(hub, confirmed, options);
  const result = options.wait === false ? confirmed : await settled(hub, confirmed);
  for (const { output } of options.json ? [] : result.steps) if (output) remark(quoted(output));
  const isFailure =
    result.settled && !result.timing && result.steps.some(({ state }) => state !== 'done');
  await show(options, result, () => (isFailure ? '' : describeProgress(voice, result)));
  if (isFailure) throw new Error(describeProgress(voice, result));
}

export async function settled(hub: HubClient, confirmed: Proposal): Promise<Proposal> {
  let proposal = confirmed;
  let said = '';
  for (let wait = 1; !proposal.settled; wait = Math.min(wait * 2, 30)) {
    const progress = describeProgress(voice, proposal);
    if (progress !== said && !proposal.steps.some(isMoving)) {
      remark(
        `${progress} Ctrl-C leaves it waiting; \`agentmesh cancel ${proposal.code}\` withdraws it.`,
      );
      said = progress;
    }
    try {
      proposal = await hub.get<Proposal>(route`proposals/${proposal.id}`, { wait });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Error(
        `${error.message} ${proposal.code} stays confirmed, so do not send it again; see \`agentmesh pending\`.`,
      );
    }
  }
  return proposal;
}
