import { phrase, type Voice } from '#phrases';
import type { Action, Phrase, Proposal, Step, StepProgress } from '#protocol';
import { snippet, verbatim } from '#text';
import { describeFiles } from './extensions.js';
import { describeTiming, scheduledPhrase } from './timing.js';

/** Everything that confirming would do. Chat and the CLI show the same words. */
export function describeProposal(voice: Voice, { steps, timing }: Proposal): string {
  const described = steps.map((step, index) => {
    const { action, notes } = step;
    const text = textOf(action);
    const isRepeat = steps.slice(0, index).some((earlier) => textOf(earlier.action) === text);
    const body = text === undefined ? [] : [isRepeat ? voice.say('same-text') : verbatim(text)];
    return [
      voice.tell(...questionFor(step)),
      ...body,
      ...describeFiles(voice, action),
      ...notes.map((note) => voice.tell(note)),
    ].join('\n');
  });
  return [...(timing ? [describeTiming(voice, timing)] : []), ...described].join('\n\n');
}

export function questionFor({ action, label, host, owner, after }: Step): Phrase[] {
  const where = { label, host, owner };
  if (action.kind === 'send' && after !== undefined) return [phrase('propose-then-send')];
  if (action.kind === 'takeover' && !action.worker) return [phrase('propose-resume', where)];
  if (action.kind === 'extension') {
    const { change } = action;
    const from = change.verb === 'copy' ? `${change.from.host}:${change.from.agent}` : '';
    return [phrase(`propose-${change.verb}`, { ...where, from })];
  }
  if (action.kind === 'check') return [phrase('propose-check', { name: action.name })];
  if (action.kind !== 'run') return [phrase(`propose-${action.kind}`, where)];
  const { agent, cwd, name, model, worktree } = action;
  return [
    phrase('propose-run', { agent, cwd, host, owner }),
    ...(name ? [phrase('with-name', { name })] : []),
    ...(model ? [phrase('with-model', { model })] : []),
    ...(worktree ? [phrase('with-worktree', { worktree })] : []),
  ];
}

function textOf(action: Action): string | undefined {
  return action.kind === 'send' ? action.text : undefined;
}

export function describeProgress(voice: Voice, { code, steps, timing }: Proposal): string {
  if (timing) return voice.tell(scheduledPhrase(code, timing));
  return steps.map((step) => voice.tell(...progressPhrases(code, step))).join('\n');
}

/** How one step stands, or how it ended. */
export function progressPhrases(code: string, step: StepProgress): Phrase[] {
  const { action, label, host, state, notes } = step;
  // An answer is known by its request's code and content, and its notes say what it allowed.
  const [about, ...effects] = action.kind === 'answer' ? notes : [];
  const values = {
    code,
    label,
    host,
    about: '',
    name: action.kind === 'check' ? action.name : '',
    ...about?.values,
    text: snippet(textOf(action) ?? '', 40),
  };
  const subject = phrase(`subject-${action.kind}`, {
    ...values,
    about: snippet(String(values.about), 60),
  });
  return [subject, ...outcomePhrases(step), ...(state === 'done' ? effects : [])];
}

export function outcomePhrases({ state, reason, output }: StepProgress): Phrase[] {
  if (!state || !reason) return [phrase('not-confirmed')];
  // A check that has output was done, whatever it found.
  if (output !== undefined) return [reason];
  return state === 'failed' || state === 'unknown' || state === 'expired'
    ? [phrase(`ended-${state}`), reason]
    : [reason];
}

/** Whether the step is about to have a result, as opposed to waiting on something else. */
export function isMoving({ reason }: StepProgress): boolean {
  return reason?.key === 'wait-turn' || reason?.key === 'under-way';
}
