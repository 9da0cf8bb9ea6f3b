import type { Findings } from '#features/search';
import type { Session } from '#protocol';
import type { StandIn } from '../test/rig/box.js';
import { Rig, until, type Box, type RawClient } from '../test/rig/index.js';
import { medianMs, plainScan } from './measure.js';
import type { Result } from './report.js';

export const MB = 1e6;
const SESSIONS = 100;

/** One host with 100 live sessions of 1 MB, and the cost of scanning them. */
export interface Fleet {
  readonly rig: Rig;
  readonly box: Box;
  readonly sessions: StandIn[];
  readonly seed: number;
  readonly soakMinutes: number;
  readonly scan: Result['baseline'];
}

export type Benchmark = (fleet: Fleet) => AsyncGenerator<Result>;

export async function indexed(api: RawClient): Promise<void> {
  const isDone = async (): Promise<boolean> =>
    (await api.get<Findings>('search', { text: 'x' })).gaps.length === 0;
  await until(isDone, { timeoutMs: 600_000 });
}

export async function startFleet(rig: Rig, seed: number, soakMinutes: number): Promise<Fleet> {
  const sessions: StandIn[] = [];
  const box = await rig.addBox('bench', {
    async prepare(each) {
      for (let index = 0; index < SESSIONS; index++) {
        sessions.push(await each.standIn(`project${index % 8}`));
        sessions[index]!.transcript.fill(MB, seed + index);
      }
    },
  });
  await rig.addPerson('reader');
  await until(async () => (await rig.api.get<Session[]>('sessions')).length === SESSIONS);
  // The first indexing is not idling, and would be counted against whatever ran next.
  await indexed(rig.api);
  const files = sessions.map(({ transcript, process }) => ({
    path: transcript.path,
    pid: process.pid,
  }));
  const scan = { name: 'a plain scan', value: await medianMs(5, () => plainScan(files)) };
  return { rig, box, sessions, seed, soakMinutes, scan };
}
