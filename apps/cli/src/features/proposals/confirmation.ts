import type { HubClient } from '#client';
import { cancelProposal, confirmProposal, getProposal } from '#features/proposals';
import { phrase, Refusal } from '#phrases';
import type { Fields, Intent, Proposal, Route, RouteInput } from '#protocol';
import { quoted } from '#text';
import { describeProgress, describeProposal } from '#wording';
import { FailureWithResult } from '../../core/failure.js';
import { connect } from '../../core/hub.js';
import type { ConfirmOptions } from '../../core/options.js';
import { remark, show, voice } from '../../core/output.js';
import { ask, isYes } from '../../core/question.js';

export type ProposingIntent = Intent<Fields, Proposal, Route>;

/** `onConfirmed` takes the place of the usual report of how it ended. */
export async function propose<Declared extends ProposingIntent>(
  intent: Declared,
  input: RouteInput<Declared>,
  options: ConfirmOptions,
  onConfirmed = report,
): Promise<void> {
  const hub = connect();
  await decide(hub, await hub.call<ProposingIntent>(intent, input), options, onConfirmed);
}

/** Shows the proposal, confirms it if the person says so, and fails unless all of it was done. */
export async function decide(
  hub: HubClient,
  proposal: Proposal,
  options: ConfirmOptions,
  onConfirmed = report,
): Promise<void> {
  const { id, code } = proposal;
  const isQuiet = options.json && options.yes;
  if (!isQuiet) remark(describeProposal(voice, proposal));

  const typed = options.yes ? 'yes' : await ask('Go ahead? [y/N] ');
  if (typed === undefined) throw refusedWith(new Refusal('nobody-confirmed', { code }), proposal);
  if (!isYes(typed))
    throw refusedWith(new Refusal('cancelled', { code }), await hub.call(cancelProposal, { id }));

  await onConfirmed(hub, await hub.call(confirmProposal, { id }), options);
}

export async function report(
  hub: HubClient,
  confirmed: Proposal,
  options: ConfirmOptions,
): Promise<void> {
  const result = options.wait === false ? confirmed : await settled(hub, confirmed);
  for (const { output } of options.json ? [] : result.steps) if (output) remark(quoted(output));
  const failed =
    result.settled && !result.timing && result.steps.find(({ state }) => state !== 'done');
  if (failed)
    throw new FailureWithResult(
      describeProgress(voice, result),
      failed.reason ?? phrase('cancelled', { code: result.code }),
      result,
    );
  await show(options, result, () => describeProgress(voice, result));
}

export async function settled(hub: HubClient, confirmed: Proposal): Promise<Proposal> {
  let proposal = confirmed;
  let said = '';
  for (let wait = 1; !proposal.settled; wait = Math.min(wait * 2, 30)) {
    const progress = describeProgress(voice, proposal);
    if (progress !== said && !proposal.steps.some(({ moving }) => moving)) {
      remark(
        `${progress} Ctrl-C leaves it waiting; \`agentmesh cancel ${proposal.code}\` withdraws it.`,
      );
      said = progress;
    }
    try {
      proposal = await hub.call(getProposal, { id: proposal.id, wait });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const advice = `${proposal.code} stays confirmed, so do not send it again; see \`agentmesh pending\`.`;
      throw new FailureWithResult(`${error.message} ${advice}`, error.reason, proposal);
    }
  }
  return proposal;
}

function refusedWith({ message, reason }: Refusal, proposal: Proposal): FailureWithResult {
  return new FailureWithResult(message, reason, proposal);
}
