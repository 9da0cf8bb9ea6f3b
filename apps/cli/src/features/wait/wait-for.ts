import { setTimeout as delay } from 'node:timers/promises';
import type { HubClient } from '#client';
import { isOver, LONGEST_WAIT_SECONDS, waitForSession, type WaitResult } from '#features/wait';
import { Refusal } from '#phrases';
import { remark } from '../../core/output.js';

/** While a hub restarts, it cannot be reached, and then lacks a session until its host reports. */
const PASSING_FAILURES = ['hub-unreachable', 'not-a-hub', 'session-unknown'];
const RETRY_MS = 250;
const RETRIES = 240;

/** Each call returns as soon as the wait is over, so asking again adds no delay. */
export async function waitFor(
  hub: HubClient,
  reference: string,
  timeoutMs = Infinity,
): Promise<WaitResult> {
  const deadline = performance.now() + timeoutMs;
  let result = await hub.call(waitForSession, { session: reference });
  if (result.outcome === 'offline') remark(`Waiting for ${result.session.host}, which is offline.`);
  // A name or a row number could come to mean another session meanwhile.
  const session = result.session.id;
  for (let failures = 0; !isOver(result.outcome) && performance.now() < deadline;) {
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
  return result;
}
