import { setTimeout as delay } from 'node:timers/promises';
import type { HubClient } from '#client';
import { getProposal, listPending } from '#features/proposals';
import { isOver, LONGEST_WAIT_SECONDS, waitForSession, type WaitResult } from '#features/wait';
import { Refusal } from '#phrases';
import type { Proposal, Session, StepProgress } from '#protocol';
import { declarationOf } from '#registry/actions';
import { describeProgress, labelOf } from '#wording';
import { FailureWithResult } from '../../core/failure.js';
import { remark, voice } from '../../core/output.js';

/** While a hub restarts, it cannot be reached, and then lacks a session until its host reports. */
const PASSING_FAILURES = ['hub-unreachable', 'proxy-failed', 'not-a-hub', 'session-unknown'];
const RETRY_MS = 250;
const RETRIES = 240;

/** Each call returns as soon as the wait is over, so asking again adds no delay. */
export async function waitFor(
  hub: HubClient,
  reference: string,
  timeoutMs = Infinity,
): Promise<WaitResult> {
  const deadline = performance.now() + timeoutMs;
  let [result, unsettled] = await firstLook(hub, reference, deadline);
  // A name or a row number could come to mean another session meanwhile.
  const session = result.session.id;
  let told: string | undefined;
  for (let failures = 0; !isOver(result.outcome) && performance.now() < deadline;) {
    const cause = causeOfDelay(result);
    if (cause && cause !== told) remark((told = cause));
    const wait = Math.min(LONGEST_WAIT_SECONDS, Math.ceil((deadline - performance.now()) / 1000));
    try {
      result = await hub.call(waitForSession, { session, wait });
      failures = 0;
    } catch (error) {
      if (!PASSING_FAILURES.includes(Refusal.reasonFor(error).key) || ++failures > RETRIES)
        throw error;
      await delay(RETRY_MS);
    }
  }
  if (result.undelivered) await assertDone(hub, result.undelivered, result.session);
  if (result.outcome === 'idle')
    for (const { id, steps } of unsettled)
      if (steps.some((step) => isOpen(step) && step.session === session))
        await assertDone(hub, id, result.session);
  return result;
}

/** Either of these can last for ever, so whoever waits is told of it. */
function causeOfDelay({ outcome, session }: WaitResult): string | undefined {
  if (outcome === 'offline') return `Waiting for ${session.host}, which is offline.`;
  return session.awaitsCommand
    ? `${labelOf(session)} has answered. Waiting for a command that it left in the background.`
    : undefined;
}

/** After `run --no-wait` the session does not exist yet. This also gives the person's open proposals. */
async function firstLook(
  hub: HubClient,
  reference: string,
  deadline: number,
): Promise<[WaitResult, Proposal[]]> {
  for (let tries = 0; ; tries++) {
    // These are read first, so that a run which ends between the two calls is not missed.
    const unsettled = await hub.call(listPending);
    try {
      return [await hub.call(waitForSession, { session: reference }), unsettled];
    } catch (error) {
      const starting = unsettled.find(({ steps }) =>
        steps.some((step) => isOpen(step) && declarationOf(step.action).target === 'new-session'),
      );
      const isUnknown = Refusal.reasonFor(error).key === 'session-unknown';
      if (!isUnknown || !starting || performance.now() >= deadline) throw error;
      if (tries === 0) remark(`Waiting for ${starting.code} to start its session.`);
      await delay(RETRY_MS);
    }
  }
}

/** A session is idle too when the message that was waited for never reached it. */
async function assertDone(hub: HubClient, id: string, session: Session): Promise<void> {
  const proposal = await hub.call(getProposal, { id });
  const failed = proposal.steps.find(
    (step) => step.session === session.id && step.state !== 'done',
  );
  if (failed)
    throw new FailureWithResult(describeProgress(voice, proposal), failed.reason!, session);
}

function isOpen({ state }: StepProgress): boolean {
  return state === 'waiting' || state === 'dispatched';
}
