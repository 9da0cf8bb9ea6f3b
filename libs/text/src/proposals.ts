import type { Phrase, Proposal, Step, StepProgress } from '#protocol';
import { verbatim } from './attribution.js';
import { phrase, type Voice } from './phrase.js';
import { snippet } from './plain.js';

/** Everything that confirming would do. Chat and the CLI show the same words. */
export function describeProposal(voice: Voice, { steps }: Proposal): string {
  return steps.map((step) => describeStep(voice, step)).join('\n\n');
}

function describeStep(voice: Voice, { action, label, host, owner, notes }: Step): string {
  return [
    voice.say(`propose-${action.kind}`, { label, host, owner }),
    verbatim(action.text),
    ...notes.map((note) => voice.tell(note)),
  ].join('\n');
}

/** How one step stands, or how it ended. */
export function progressPhrases(
  code: string,
  { action, label, state, reason }: StepProgress,
): Phrase[] {
  const subject = phrase(`subject-${action.kind}`, { code, label, text: snippet(action.text, 40) });
  if (!state || !reason) return [subject, phrase('not-confirmed')];
  if (state === 'failed' || state === 'unknown' || state === 'expired') {
    return [subject, phrase(`ended-${state}`), reason];
  }
  return [subject, reason];
}

/** Whether the step is about to have a result, as opposed to waiting on something else. */
export function isMoving({ reason }: StepProgress): boolean {
  return reason?.key === 'wait-turn' || reason?.key === 'under-way';
}
