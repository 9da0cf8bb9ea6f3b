import { phrase, type Voice } from '#phrases';
import type { FileChange, Phrase, Preview, Proposal, Step, StepProgress } from '#protocol';
import { declarationOf } from '#registry/actions';
import { inParagraphs, plainText, type Line } from '#text';
import { describeTiming, timeIn } from './timing.js';

export function previewOf(step: Step): Preview {
  return declarationOf(step.action).preview(step.action, step);
}

/** This is everything that confirming would do. Chat and the CLI show the same words. */
export function proposalLines(voice: Voice, { steps, timing }: Proposal): Line[] {
  const previews = steps.map(previewOf);
  const described = previews.map(({ question, text, files = [] }, index) => {
    const isRepeat = previews.slice(0, index).some((earlier) => earlier.text === text);
    const topic = topicToShow(steps, index);
    return [
      voice.tell(...question),
      ...(text === undefined ? [] : [isRepeat ? voice.say('same-text') : { code: text }]),
      ...files.flatMap((file) => [
        describeEffect(voice, file),
        ...(file.sameAs ? [] : [{ code: file.diff }]),
      ]),
      ...(topic ? [voice.say('session-topic', { topic })] : []),
      ...steps[index]!.notes.map((note) => voice.tell(note)),
    ];
  });
  return inParagraphs<Line>(timing && describeTiming(voice, timing), ...described);
}

/** What a session is about is said once, with the first step on it. */
export function topicToShow(steps: Step[], index: number): string | undefined {
  const { session, topic } = steps[index]!;
  return steps.findIndex((each) => each.session === session) === index ? topic : undefined;
}

export function describeProposal(voice: Voice, proposal: Proposal): string {
  return plainText(proposalLines(voice, proposal));
}

export function describeEffect(voice: Voice, { effect, path, sameAs }: FileChange): string {
  return sameAs ? voice.say('file-same', { path, sameAs }) : voice.say(`file-${effect}`, { path });
}

export function describeProgress(voice: Voice, { code, steps, timing }: Proposal): string {
  if (timing) {
    const { timeZone: zone, next } = timing;
    return voice.say('scheduled', { code, zone, time: timeIn(zone, next[0]!, voice.language) });
  }
  return steps.map((step) => voice.tell(...progressPhrases(code, step))).join('\n');
}

/** These say how one step stands, or how it ended. */
export function progressPhrases(code: string, step: StepProgress): Phrase[] {
  const { subject, effect } = declarationOf(step.action).report(step.action, {
    ...step,
    code,
  });
  return [subject, ...outcomePhrases(step), ...(effect && step.state === 'done' ? [effect] : [])];
}

export function outcomePhrases({ state, reason, output }: StepProgress): Phrase[] {
  if (!state || !reason) return [phrase('not-confirmed')];
  // A check that has output was done, whatever it found.
  if (output !== undefined) return [reason];
  return state === 'failed' || state === 'unknown' || state === 'expired'
    ? [phrase(`ended-${state}`), reason]
    : [reason];
}
