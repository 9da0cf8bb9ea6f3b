import { ancestry, callHostAgent } from '#client';
import { Home } from '#config';
import { Refusal } from '#phrases';

/** Commands that change this host's own files need this, since they never reach the hub's checks. */
export async function assertNotBeneathWorker(): Promise<void> {
  const response = await callHostAgent(new Home(), { ancestors: await ancestry() });
  if (response === 'true') throw new Refusal('only-propose');
}
