import { Voice } from '#phrases';
import { Gap } from '#protocol';

export function describeGaps(voice: Voice, gaps: Gap[]): string {
  return gaps.map(({ reason }) => voice.tell(reason)).join('\n');
}
