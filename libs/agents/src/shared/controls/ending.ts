import { Refusal } from '#phrases';
import { poll } from '#processes';
import type { CommandResult } from '../../contract/index.js';

/** A command that ends this soon is not reported as running first. */
const PROMPTLY_MS = 500;
const LONGEST_RUN_MS = 3_600_000;
/** A command's records are written a moment after the status says that it has ended. */
const RECORD_LAG_MS = 5000;

/** Follows a command that has begun and needs no more keys, until `result` has its end. */
export async function resultOnceEnded(
  isRunning: () => boolean | Promise<boolean>,
  result: () => CommandResult | undefined | Promise<CommandResult | undefined>,
): Promise<CommandResult> {
  const ending = async (): Promise<CommandResult> => {
    await poll(LONGEST_RUN_MS, async () => (await result()) ?? !(await isRunning()));
    const ended = await poll(RECORD_LAG_MS, result);
    if (!ended) throw new Refusal('command-unseen');
    return ended;
  };
  return (await poll(PROMPTLY_MS, result)) ?? { ending: ending() };
}
