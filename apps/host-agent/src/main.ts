import type { Credentials } from '#client';
import type { Home } from '#config';
import type { Refusal } from '#phrases';
import { ACTIONS } from '#registry/actions';
import { startCore, type FeatureHooks } from './core/core.js';
import { FEATURES } from './features/index.js';

export { enrol, savedEnrolment } from './enrolment.js';

export interface RunningHostAgent {
  /** Resolves when the hub first has this host's sessions. */
  readonly connected: Promise<void>;
  /** Resolves, with the reason, if the hub will not have this host any more. */
  readonly dismissed: Promise<Refusal>;
  /** Lets actions under way finish. Workers are left alone, except those with no terminal, which end. */
  stop(): Promise<void>;
}

/** `credentials` is called only once this is known to be the home's one host-agent. */
export async function startHostAgent(
  home: Home,
  credentials: () => Promise<Credentials>,
): Promise<RunningHostAgent> {
  const { core, stopCore } = await startCore(home, credentials);
  const { link, actions } = core;
  const started: FeatureHooks[] = [];
  const stop = (): Promise<void> => stopCore(started);

  // Nothing is awaited here, so the hub cannot call before every handler is in place.
  try {
    for (const feature of FEATURES) started.push(feature(core) ?? {});
    actions.assertRegistered(ACTIONS);
  } catch (error) {
    await stop();
    throw error;
  }
  for (const { hubLost } of started) if (hubLost) link.onLost(hubLost);
  return { connected: link.connected, dismissed: link.dismissed, stop };
}
