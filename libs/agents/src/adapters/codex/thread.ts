import type { Transcript } from '../../contract/index.js';
import { LineFile, parseLine } from '../../shared/jsonl/line-file.js';
import { recordedSettings, type ThreadSettings } from './mode.js';
import { openRollout } from './rollout-files.js';
import type { RolloutRecord } from './rollouts.js';

type Event = NonNullable<RolloutRecord['payload']>;

/** This reads a live thread's rollout afresh at each call, as evidence of what a control did. */
export class Thread {
  constructor(
    readonly id: string,
    readonly transcript: Transcript,
    readonly isLive: () => boolean,
  ) {}

  get settings(): ThreadSettings | undefined {
    return recordedSettings(this.transcript.path);
  }

  eventsFromNow(): () => Event[] {
    const mark = this.transcript.mark();
    const events = (file: LineFile): Event[] =>
      [...file.forward(mark)].flatMap((line) => parseLine<RolloutRecord>(line)?.payload ?? []);
    return () => LineFile.read(this.transcript.path, events, openRollout);
  }
}
