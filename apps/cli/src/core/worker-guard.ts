import { ancestry, callHostAgent } from '#client';
import { Home } from '#config';
import { Refusal } from '#phrases';

/** For commands that change this host's own files, and so never reach the hub's checks. */
export async function assertNotBeneathWorker(): Promise<void> {
  const answer = await callHostAgent(new Home(), { ancestors: await ancestry() });
  if (answer === 'true') throw new Refusal('only-propose');
}
