import { Voice } from '#phrases';
import { plainText, type WorkerWords } from '#text';
import { labelAndTopicOf } from '#wording';
import { Hit } from './schemas.js';

/** What kind of message it is, when it was written, and how many more match. */
export function hitFacts(voice: Voice, { kind, at, matches }: Hit): string[] {
  return [
    voice.say(`hit-${kind}`),
    ...(at ? [voice.say('hit-age', { age: voice.age(at) })] : []),
    ...(matches > 1 ? [voice.say('hit-matches', { count: matches })] : []),
  ];
}

export function hitLines(voice: Voice, hit: Hit): [string, WorkerWords] {
  return [[labelAndTopicOf(hit), ...hitFacts(voice, hit)].join(' · '), { quote: hit.snippet }];
}

export function describeHit(voice: Voice, hit: Hit): string {
  return plainText(hitLines(voice, hit));
}
