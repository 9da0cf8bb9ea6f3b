import { setTimeout as delay } from 'node:timers/promises';
import { Box, CuttableLink, RedisServer, Rig, seeded } from '../rig/index.js';

export interface Site {
  readonly box: Box;
  readonly link: CuttableLink;
}

/** Does each kind of harm in turn, in a seeded order and at seeded moments, until the signal fires. */
export async function harass(
  rig: Rig,
  sites: Site[],
  redis: RedisServer | undefined,
  seed: number,
  counts: Record<string, number>,
  done: AbortSignal,
): Promise<void> {
  const below = seeded(seed);
  const briefly = (): Promise<void> => delay(below(500));
  const faults: Record<string, (site: Site) => Promise<unknown>> = {
    async 'hub killed'() {
      await rig.hub.stop('SIGKILL');
      await briefly();
      await rig.startHub();
    },
    async 'host-agent killed'({ box }) {
      await box.agent.stop('SIGKILL');
      await briefly();
      await box.startAgent();
    },
    async 'link cut'({ link }) {
      link.cut();
      await briefly();
      link.mend();
    },
    'link half open': async ({ link }) => link.leaveHalfOpen(),
    ...(redis && {
      'Redis killed, with its data': () =>
        redis
          .stop()
          .then(briefly)
          .then(() => redis.resume()),
    }),
  };

  for (const name of Object.keys(faults)) counts[name] = 0;
  for (let left: string[] = []; !done.aborted; await delay(300 + below(2500))) {
    if (left.length === 0) left = Object.keys(faults);
    const [name] = left.splice(below(left.length), 1) as [string];
    await faults[name]!(sites[below(sites.length)]!);
    counts[name]!++;
  }
}
